"""Work that was sent back, until it is submitted again, replaced or approved.

While its author has it, the answer and any approval are withheld, and the item is unfinished.
If they give it up, both stand again, and the queue offers the work and the comment to another.
"""

from django.db.models import Q, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item
from annotate.projects.access import role_of
from annotate.work.final_annotation import settle
from annotate.work.models import Annotation, Assignment
from annotate.work.selectors import abandoned, returned

State = Assignment.State


def send_back(item: Item, work: Annotation, reviewer: User, text: str) -> None:
    """The item is locked, and is to be settled afterwards."""
    assert work.author
    item.notes.create(author=reviewer, recipient=work.author, text=text)
    is_member = role_of(work.author, item.project) is not None
    state = State.ASSIGNED if is_member else State.SKIPPED
    item.assignments.update_or_create(
        user=work.author, defaults={"state": state, "until": None, "is_browsing": False}
    )
    work.is_returned = True
    if work.proposal_id:
        work.proposal = None  # the protected labels are not in question
    elif is_member:
        work.is_withheld = True
        item.annotations.filter(is_review=True).update(is_withheld=True)
    work.save()
    if not is_member:
        restore_abandoned(Item.objects.filter(pk=item.pk))


def restore_abandoned(items: QuerySet[Item]) -> None:
    """Call it, with the items locked, after taking slots from people."""
    # Nobody takes over a proposal: the labels that it would have changed stand anyway.
    protected = items.filter(is_protected=True, final__isnull=False)
    for work in abandoned().filter(item__in=protected):
        close(work.item, work)
    given_up = abandoned().filter(item__in=items, is_withheld=True)
    for item in Item.objects.filter(pk__in=list(given_up.values_list("item", flat=True))):
        given_up.filter(item=item).update(is_withheld=False)
        if not returned().filter(item=item, is_withheld=True).exists():
            item.annotations.filter(is_review=True).update(is_withheld=False)
        settle(item)


def to_take_over(item: Item, user: User) -> Annotation | None:
    """The abandoned work that this person's answer would replace."""
    handed_in = item.annotations.filter(is_review=False, author__isnull=False).filter(
        Q(submission__isnull=False) | Q(is_returned=True)
    )
    work = abandoned().filter(item=item).order_by("pk").first()
    if work and not handed_in.filter(author=user).exists() and handed_in.count() >= item.slots:
        return work
    return None


def close(item: Item, work: Annotation) -> None:
    """Nothing more is asked of this work's author."""
    work.is_returned = work.is_withheld = False
    work.recheck = None
    work.save()
    item.notes.filter(recipient=work.author).update(is_open=False)
    theirs = item.assignments.filter(user=work.author)
    if work.submission_id:
        item.assignments.update_or_create(
            user=work.author,
            defaults={"state": State.SUBMITTED, "until": None, "is_browsing": False},
        )
    else:
        theirs.exclude(state=State.SKIPPED).delete()
