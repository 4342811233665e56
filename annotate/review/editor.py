"""What the editor shows a reviewer of an item."""

from django.db import transaction

from annotate.accounts.models import User
from annotate.corpus.models import Item
from annotate.corpus.selectors import locked
from annotate.review import decisions
from annotate.review.basis import basis_of, handed_in
from annotate.work import earlier, exposures
from annotate.work.editor import Answer, Work, labels_now
from annotate.work.final_annotation import answers_to
from annotate.work.models import Revision
from annotate.work.selectors import lapsed_approvals, proposals


@transaction.atomic
def open_review(item: Item, user: User) -> Work:
    """Every answer. The labels are the reviewer's own draft, else the final or the first answer."""
    item = locked(item)  # or the basis could name an answer that is not among those shown
    decisions.require_answered(item)
    own = item.annotations.filter(author=user, is_review=True).first()
    lapsed = None if item.final else lapsed_approvals(item).order_by("latest").last()
    answers, standing = _sides(item), handed_in(item, user)
    start = item.final or (lapsed.latest if lapsed else answers_to(item)[0].submission)
    # A draft made before the latest submission would hide what that submission changed.
    assert start
    if own and own.latest and own.latest.pk > max([*standing, start.pk]):
        start = own.latest
    notes = list(item.notes.select_related("author", "recipient").order_by("pk"))

    shown = Revision.objects.filter(pk__in=[*standing, start.pk]).select_related("annotation")
    for revision in shown.defer("labels"):
        exposures.record_labels(item, user, revision)
    exposures.record_prediction(item, user, item.prediction)
    exposures.record_notes(item, user, notes)

    is_approved = own and own.submission_id == item.final_id and not _proposed(item)
    return Work(
        item=item,
        own=own,
        labels=start.labels_in(item.project),
        submitted=own.submission if own and is_approved else None,
        notes=earlier.as_read_by(item, user, notes),
        next_item=decisions.peek(item.project, user, besides=item.pk),
        can_review=True,
        prediction=item.prediction,
        lock="archived" if item.project.is_archived else "withdrawn" if item.is_withdrawn else None,
        recheck=lapsed.recheck if lapsed else None,
        answers=answers,
        basis=basis_of(item, user),
    )


def _sides(item: Item) -> list[Answer]:
    """Proposals are compared with the final labels, and not with the answers behind those."""
    proposed = _proposed(item)
    if proposed and item.final:
        return [Answer(author=None, labels=item.final.labels_in(item.project)), *proposed]
    answers = [
        Answer(
            author=one.author,
            labels=one.submission.labels_in(item.project),
            is_independent=one.is_independent,
        )
        for one in answers_to(item)
        if one.submission
    ]
    return answers + proposed


def _proposed(item: Item) -> list[Answer]:
    found = proposals().filter(item=item).select_related("author", "proposal").order_by("proposal")
    return [
        Answer(author=one.author, labels=labels_now(item, one.proposal), is_proposal=True)
        for one in found
        if one.proposal
    ]
