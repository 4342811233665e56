"""The states of an annotation, and the moves between them. docs/architecture.md has the table.

Nothing else changes what an annotation has submitted or proposed, or whether that counts. A move
needs the item locked. It updates the author's slot, and decides the final annotation again.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from annotate.accounts.models import User
from annotate.corpus.models import Item, ItemStatus, SettledBy
from annotate.projects.access import role_of
from annotate.projects.documents import Json
from annotate.work.final_annotation import settle
from annotate.work.models import Annotation, Assignment, Note, Revision
from annotate.work.selectors import abandoned, proposals, returned, to_take_over

Slot = Assignment.State


class State(StrEnum):
    DRAFT = "draft"
    SUBMITTED = "submitted"  # it counts, as an answer, an approval or imported labels
    PROPOSED = "proposed"  # a change to protected labels waits for a reviewer
    SENT_BACK = "sent back"  # its author is to redo it, and meanwhile it does not count
    REOPENED = "reopened"  # someone is to redo it, and meanwhile what it submitted counts
    SUSPENDED = "suspended"  # an approval, while an answer is sent back
    OUTDATED = "outdated"  # a correction of the text has touched its submission


def state_of(work: Annotation) -> State:
    if work.is_withheld and work.is_returned:
        return State.SENT_BACK
    if work.is_withheld and (work.submission_id or is_outdated(work)):
        return State.SUSPENDED
    if is_outdated(work):
        return State.OUTDATED
    if work.is_returned:
        return State.REOPENED
    if work.proposal_id:
        return State.PROPOSED
    return State.SUBMITTED if work.submission_id else State.DRAFT


def is_outdated(work: Annotation) -> bool:
    """Work that is sent back or suspended can be outdated too."""
    return "was_submitted" in (work.recheck or {})


def submit(revision: Revision) -> None:
    """An answer, or imported labels. An answer ends any approval, which was of the earlier ones."""
    work, item = revision.annotation, revision.annotation.item
    replaced = to_take_over(item, work.author) if work.author else None
    _count(revision)
    if work.author:
        work.proposal = None
        _close(work)
        if replaced:
            replaced.submission = None
            _close(replaced)
        _reviews(item).update(submission=None)
        # One that is both suspended and outdated ends too, unless the item is protected.
        if not item.is_protected:
            _reviews(item).filter(is_withheld=True).update(recheck=None)
        _end_suspension(item)
    settle(item)


def submit_imported(items: Sequence[int]) -> None:
    """`submit` in bulk, for items whose only revision is their imported labels."""
    revision = Subquery(Revision.objects.filter(annotation=OuterRef("pk")).values("pk"))
    Annotation.objects.filter(item__in=items).update(
        latest=revision, submission=revision, submitted_at=timezone.now()
    )
    Item.objects.filter(pk__in=items).update(
        final=Subquery(Annotation.objects.filter(item=OuterRef("pk")).values("submission")),
        status=ItemStatus.FINISHED,
        settled_by=SettledBy.IMPORT,
    )


def propose(revision: Revision) -> None:
    """Labels that agree with the protected ones withdraw the author's proposal."""
    work, item = revision.annotation, revision.annotation.item
    assert item.final_labels is not None
    is_change = not item.project.get_kind().agree(item.final_labels, revision.labels)
    work.proposal = revision if is_change else None
    _close(work)
    settle(item)


def approve(revision: Revision) -> None:
    """It decides every proposal, and ends every request to redo work."""
    item = revision.annotation.item
    _count(revision)
    _reviews(item).update(recheck=None)
    proposals().filter(item=item).update(proposal=None)
    for work in returned().filter(item=item):
        _close(work)
    settle(item)


def revoke_approvals(item: Item) -> None:
    """The item is again as its annotators left it."""
    _reviews(item).update(submission=None, submitted_at=None)
    settle(item)


def send_back(item: Item, works: Iterable[Annotation], reviewer: User, text: str) -> None:
    """Answers or proposals. Work whose author has left the project is given up at once."""
    for work in works:
        item.notes.create(author=reviewer, recipient=work.author, text=text)
        is_held = _return_to_author(item, work)
        if work.proposal_id:
            work.proposal = None  # the protected labels are not in question
        elif is_held:
            work.is_withheld = True
            _reviews(item).update(is_withheld=True)
        work.save()
    give_up(Item.objects.filter(pk=item.pk))
    settle(item)


def give_up(items: QuerySet[Item]) -> None:
    """Call it after taking slots from people. What was sent back to them counts again, and so does
    any approval. The queue then offers the work and the reviewer's comment to someone else."""
    # Nobody takes over a proposal, since the protected labels stand without it.
    protected = items.filter(is_protected=True, final__isnull=False)
    for work in abandoned().filter(item__in=protected):
        _close(work)
    given_up = abandoned().filter(item__in=items, is_withheld=True)
    for item in Item.objects.filter(pk__in=list(given_up.values_list("item", flat=True))):
        given_up.filter(item=item).update(is_withheld=False)
        _end_suspension(item)
        settle(item)


CARRIED_FIELDS = ("latest", "submission", "proposal", "recheck", "is_returned")


def carry_over(
    work: Annotation, submission: Revision | None, proposal: Revision | None, recheck: Json | None
) -> None:
    """To the revisions that a correction of the text made. An outdated answer goes to its author.

    A mask can reach many items, so the caller stores `CARRIED_FIELDS` in bulk, and then settles.
    """
    was_submitted = work.submission is not None
    work.submission, work.proposal, work.recheck = submission, proposal, recheck
    if not work.author or work.is_review or was_submitted == (submission is not None):
        return
    if work.item.notes.filter(recipient=work.author, is_open=True).exists():
        return  # a reviewer has sent it back, and that stands either way
    if submission:
        work.is_returned = False
        set_slot(work.item_id, work.author, Slot.SUBMITTED)
    else:
        _return_to_author(work.item, work)


def set_slot(item: int, user: User, state: Assignment.State) -> None:
    lasting = {"state": state, "until": None, "is_browsing": False}
    Assignment.objects.update_or_create(item_id=item, user=user, defaults=lasting)


def _reviews(item: Item) -> QuerySet[Annotation]:
    return item.annotations.filter(is_review=True)


def _end_suspension(item: Item) -> None:
    if not returned().filter(item=item, is_withheld=True).exists():
        _reviews(item).update(is_withheld=False)


def _count(revision: Revision) -> None:
    work = revision.annotation
    work.submission, work.recheck, work.is_withheld = revision, None, False
    work.submitted_at = work.submitted_at or revision.created_at
    work.save()


def _return_to_author(item: Item, work: Annotation) -> bool:
    """Returns whether they are still there to take it."""
    assert work.author
    is_member = role_of(work.author, item.project) is not None
    set_slot(item.pk, work.author, Slot.ASSIGNED if is_member else Slot.SKIPPED)
    work.is_returned = True
    return is_member


def _close(work: Annotation) -> None:
    """Nothing more is asked of its author."""
    assert work.author
    work.is_returned = work.is_withheld = False
    work.recheck = None
    work.save()
    Note.objects.filter(item=work.item_id, recipient=work.author).update(is_open=False)
    if work.submission_id:
        set_slot(work.item_id, work.author, Slot.SUBMITTED)
    else:
        slot = Assignment.objects.filter(item=work.item_id, user=work.author)
        slot.exclude(state=Slot.SKIPPED).delete()
