"""The one rule that says which annotation is final. Only that is exported or trained on.

1. The latest that a reviewer approved.
2. Or else the answer, if all that the item needs are submitted and identical.
3. Or else the imported labels, until someone submits a correction of them.
"""

from annotate.corpus.models import Item, ItemStatus, SettledBy
from annotate.work.models import Annotation, Revision
from annotate.work.signals import item_settled


def answers_to(item: Item) -> list[Annotation]:
    """Annotators' submitted work, the earliest first."""
    submitted = item.annotations.filter(
        is_review=False, author__isnull=False, submission__isnull=False
    )
    return list(submitted.select_related("submission", "author").order_by("submitted_at", "pk"))


def settle(item: Item) -> None:
    """Bring a locked item, on which work has started, in line with its annotations."""
    answers = answers_to(item)
    # An extra answer stays needed, or sending it back would leave its rival standing as final.
    item.slots = max(item.slots, len(answers))
    item.final, item.settled_by = _final(item, [a.submission for a in answers if a.submission])
    if item.final:
        item.status = ItemStatus.FINISHED
    else:
        item.status = ItemStatus.DISPUTED if len(answers) == item.slots else ItemStatus.STARTED
    item.label_counts = item.project.rules.count_labels(item.final.labels) if item.final else {}
    item.save(update_fields=["slots", "final", "settled_by", "status", "label_counts"])
    item_settled.send(Item, item=item, answers=answers)


def _final(item: Item, answers: list[Revision]) -> tuple[Revision | None, str]:
    submitted = item.annotations.filter(submission__isnull=False)
    if review := submitted.filter(is_review=True).order_by("submission").last():
        return review.submission, SettledBy.REVIEW
    if len(answers) == item.slots:
        first, *others = answers
        if all(item.project.rules.agree(first.labels, other.labels) for other in others):
            return first, SettledBy.AGREEMENT if others else SettledBy.SINGLE
    is_corrected = item.annotations.filter(
        author__isnull=False, submitted_at__isnull=False
    ).exists()
    if not is_corrected and (imported := submitted.filter(author=None).first()):
        return imported.submission, SettledBy.IMPORT
    return None, ""
