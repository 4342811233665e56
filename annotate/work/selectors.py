"""Queries about people's work."""

from django.db.models import Exists, OuterRef, Q, QuerySet, Sum

from annotate.accounts.models import User
from annotate.corpus.models import Item
from annotate.work.models import Annotation, Assignment

STARTED = Exists(Annotation.objects.filter(item=OuterRef("pk")))


def returned() -> QuerySet[Annotation]:
    """Work that someone is to redo: it is sent back, reopened or outdated."""
    return Annotation.objects.filter(is_returned=True)


def abandoned() -> QuerySet[Annotation]:
    """Work that was sent back to someone who has since skipped it, lost it or left."""
    held = Assignment.objects.filter(
        item=OuterRef("item"), user=OuterRef("author"), state=Assignment.State.ASSIGNED
    )
    return returned().filter(~Exists(held))


def to_take_over(item: Item, user: User) -> Annotation | None:
    """The abandoned work that this person's answer would replace."""
    handed_in = item.annotations.filter(is_review=False, author__isnull=False).filter(
        Q(submission__isnull=False) | Q(is_returned=True)
    )
    work = abandoned().filter(item=item).order_by("pk").first()
    if work and not handed_in.filter(author=user).exists() and handed_in.count() >= item.slots:
        return work
    return None


def proposals() -> QuerySet[Annotation]:
    """Changes to protected labels that wait for a reviewer."""
    return Annotation.objects.filter(proposal__isnull=False)


def active_seconds(work: Annotation | None) -> int:
    """On all its revisions. The editor counts on from here, and sends the total with each save."""
    return int(work.revisions.aggregate(all=Sum("seconds", default=0))["all"]) if work else 0


def takes_proposals(item: Item) -> bool:
    return item.is_protected and item.final_id is not None


def outdated_approvals(item: Item) -> QuerySet[Annotation]:
    """Those that a correction of the text has touched, and that a reviewer must give again."""
    return item.annotations.filter(is_review=True, submission=None, recheck__isnull=False)


# Conditions on items
SENT_BACK = Q(pk__in=returned().values("item"))
PROPOSED = Q(pk__in=proposals().values("item"))
