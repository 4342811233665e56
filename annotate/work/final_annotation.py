"""The one rule that says which annotation is final. Only that is exported or trained on.

1. The latest that a reviewer approved.
2. Or else the one answer that the item needs, or all of several, if independent and identical.
3. Or else the imported labels, until someone submits a correction of them.

A proposal is no submission, so protected labels stand until a reviewer approves others.
"""

from annotate.corpus.models import Item, ItemStatus, SettledBy
from annotate.work import exposures
from annotate.work.models import Annotation, Revision
from annotate.work.selectors import outdated_approvals
from annotate.work.signals import item_settled


def answers_to(item: Item) -> list[Annotation]:
    """Annotators' submitted work, the earliest first."""
    submitted = item.annotations.filter(
        is_review=False, author__isnull=False, submission__isnull=False, is_withheld=False
    )
    return list(submitted.select_related("submission", "author").order_by("submitted_at", "pk"))


def settle(item: Item) -> None:
    """Decide the status and the final annotation of a locked item on which work has started."""
    answers = answers_to(item)
    item.slots = max(item.slots, len(answers))
    awaits_approval = outdated_approvals(item).filter(is_withheld=False).exists()
    item.final, item.settled_by = _final(item, answers, needs_review=awaits_approval)
    if item.final:
        item.status = ItemStatus.FINISHED
    elif awaits_approval or len(answers) == item.slots:
        item.status = ItemStatus.DISPUTED
    else:
        item.status = ItemStatus.STARTED
    item.label_counts = (
        item.project.get_kind().count_labels(item.final.labels) if item.final else {}
    )
    item.save(update_fields=["slots", "final", "settled_by", "status", "label_counts"])
    if item.status == ItemStatus.DISPUTED:
        # From now on their list, its filters and the project's counts all tell them so.
        for author in filter(None, (answer.author for answer in answers)):
            exposures.record(item, author, exposures.Shown.DISPUTE)
    item_settled.send(Item, item=item, answers=answers)


def _final(
    item: Item, answers: list[Annotation], *, needs_review: bool
) -> tuple[Revision | None, str]:
    submitted = item.annotations.filter(submission__isnull=False, is_withheld=False)
    if review := submitted.filter(is_review=True).order_by("submission").last():
        return review.submission, SettledBy.REVIEW
    if needs_review:
        return None, ""
    if len(answers) == item.slots and _are_enough(item, answers):
        return answers[0].submission, SettledBy.AGREEMENT if answers[1:] else SettledBy.SINGLE
    is_corrected = item.annotations.filter(
        author__isnull=False, submitted_at__isnull=False
    ).exists()
    if not is_corrected and (imported := submitted.filter(author=None).first()):
        return imported.submission, SettledBy.IMPORT
    return None, ""


def _are_enough(item: Item, answers: list[Annotation]) -> bool:
    """Whether the answers settle the item without a reviewer."""
    was_enough = item.settled_by in (SettledBy.SINGLE, SettledBy.AGREEMENT)
    unfinished_import = item.annotations.filter(author=None, submission=None)
    if item.is_protected and not was_enough and unfinished_import.exists():
        return False  # they mend protected labels that a correction of the text has touched
    first, *others = (one.submission.labels_in(item.project) for one in answers if one.submission)
    if not all(item.project.get_kind().agree(first, other) for other in others):
        return False
    had_agreed = item.settled_by == SettledBy.AGREEMENT
    return not others or had_agreed or all(answer.is_independent for answer in answers)
