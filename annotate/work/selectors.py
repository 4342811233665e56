"""Queries about people's work."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotate.corpus.models import Item
from annotate.work.models import Annotation, Assignment

STARTED = Exists(Annotation.objects.filter(item=OuterRef("pk")))


def returned() -> QuerySet[Annotation]:
    """Work that was sent back, and that nobody has submitted again."""
    return Annotation.objects.filter(is_returned=True)


def abandoned() -> QuerySet[Annotation]:
    """Work that was sent back to someone who has since skipped it, lost it or left."""
    held = Assignment.objects.filter(
        item=OuterRef("item"), user=OuterRef("author"), state=Assignment.State.ASSIGNED
    )
    return returned().filter(~Exists(held))


def proposals() -> QuerySet[Annotation]:
    """Changes to protected labels that wait for a reviewer."""
    return Annotation.objects.filter(proposal__isnull=False)


def takes_proposals(item: Item) -> bool:
    return item.is_protected and item.final_id is not None


def lapsed_approvals(item: Item) -> QuerySet[Annotation]:
    """Those that a change of the text has touched, and that a reviewer must give again."""
    return item.annotations.filter(is_review=True, submission=None, recheck__isnull=False)


# Conditions on items
SENT_BACK = Q(pk__in=returned().values("item"))
PROPOSED = Q(pk__in=proposals().values("item"))
