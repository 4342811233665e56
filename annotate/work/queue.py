"""Hands out items. Each has one or more slots, and a slot is one person's at a time."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.dispatch import receiver
from django.utils import timezone

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import Item
from annotate.corpus.selectors import locked
from annotate.messages import tr
from annotate.projects.models import Member, Project
from annotate.projects.signals import member_removed
from annotate.work import states
from annotate.work.comments import open_flags
from annotate.work.models import Assignment, Exposure
from annotate.work.selectors import SENT_BACK, abandoned, returned

Slot = Assignment.State

ORDERS: dict[str, tuple[str, ...]] = {
    Project.Order.IMPORT: ("pk",),
    Project.Order.RANDOM: ("digest",),
    Project.Order.CONFIDENCE: ("confidence", "pk"),
}
BROWSING_MINUTES = 15  # at most, for which opening an item holds it without a save
SUBMITTED_ALREADY = tr("You have submitted this already.")
WANTS_WORK = Q(final=None) | (SENT_BACK & Q(is_protected=False))


def holders(*, browsing: bool = True) -> QuerySet[Assignment]:
    """The assignments that fill a slot now, with or without those who only have the item open."""
    is_live = Q(state=Slot.LEASED, until__gt=timezone.now())
    if not browsing:
        is_live &= Q(is_browsing=False)
    return Assignment.objects.filter(is_live | Q(state__in=(Slot.ASSIGNED, Slot.SUBMITTED)))


def with_held(items: QuerySet[Item], *, browsing: bool = True) -> QuerySet[Item]:
    """The items, to be filtered by how many of their slots are `held`."""
    held = holders(browsing=browsing).filter(item=OuterRef("pk"))
    counted = held.values("item").annotate(n=Count("pk"))
    return items.alias(held=Coalesce(Subquery(counted.values("n")), 0))


def with_free_slot(items: QuerySet[Item], *, browsing: bool = True) -> QuerySet[Item]:
    return with_held(items, browsing=browsing).filter(Q(held__lt=F("slots")))


def has_room(item: Item, user: User, *, browsing: bool = True) -> bool:
    """Whether the person holds a slot of the item, or could."""
    people = list(holders(browsing=browsing).filter(item=item).values_list("user", flat=True))
    return user.pk in people or len(people) < item.slots


def peek(project: Project, user: User, *, besides: int = 0) -> int | None:
    """The item that `take` would give now."""
    for items in _choices(project, user):
        found = items.exclude(pk=besides).values_list("pk", flat=True).first()
        if found:
            return found
    return None


def _choices(project: Project, user: User) -> Iterator[QuerySet[Item]]:
    """What was sent back, what they hold, what they or others let go, and then the rest."""
    items = project.items.in_corpus().order_by(*ORDERS[project.order])
    items = items.filter(~Exists(open_flags().filter(item=OuterRef("pk"))))
    taken = Assignment.objects.filter(user=user, is_browsing=False)
    unsubmitted = taken.filter(state__in=(Slot.LEASED, Slot.ASSIGNED))
    held = items.filter(pk__in=(unsubmitted & holders()).values("item"))
    yield held.filter(pk__in=returned().filter(author=user).values("item"))
    yield held.filter(WANTS_WORK)
    if project.assigned_only:
        return
    yield with_free_slot(items.filter(WANTS_WORK, pk__in=unsubmitted.values("item")))
    answers = Exposure.objects.filter(user=user, shown=Exposure.Shown.ANSWERS)
    fresh = with_free_slot(
        items.filter(*(~Exists(had.filter(item=OuterRef("pk"))) for had in (taken, answers)))
    )
    yield fresh.filter(WANTS_WORK, pk__in=abandoned().values("item"))
    # Having read a comment, as in answering a question, they could give no independent answer.
    read = Exposure.objects.filter(user=user, shown=Exposure.Shown.COMMENT).values("item")
    has_read_comment = Q(slots__gt=1, pk__in=read)
    for is_unpredicted in (False, True):
        yield fresh.filter(~has_read_comment, final=None, confidence__isnull=is_unpredicted)
    yield fresh.filter(has_read_comment, final=None)


def take(project: Project, user: User) -> int | None:
    """The person's next item, under a lease. Asking again gives the same one."""
    _browsing(project, user).delete()
    while pk := peek(project, user):
        with transaction.atomic():
            # People who ask together find the same item. The lock lets them in one by one.
            item = Item.objects.select_for_update(no_key=True).filter(pk=pk).first()
            if item and not item.is_withdrawn and has_room(item, user):
                hold(item, user)
                return pk
    return None


def hold(item: Item, user: User) -> None:
    """Take or renew a lease on a locked item that has room for this person."""
    is_for_good = item.assignments.filter(user=user, state__in=(Slot.ASSIGNED, Slot.SUBMITTED))
    if not is_for_good.exists():
        _lease(item, user, item.project.lease_minutes, is_browsing=False)
        make_way(Item.objects.filter(pk=item.pk))


def browse(item: Item, user: User) -> None:
    """Hold a slot of an item that they opened, until they open another or a little time passes."""
    if (others := _browsing(item.project, user).exclude(item=item)).exists():
        others.delete()
    taken = item.assignments.filter(user=user, is_browsing=False)
    has_claim = taken.filter(Q(state=Slot.SKIPPED) | Q(pk__in=holders().filter(item=item)))
    if has_claim.exists() or open_flags().filter(item=item).exists():
        return
    with transaction.atomic():
        item = locked(item)
        if has_room(item, user) and not has_claim.exists():
            minutes = min(item.project.lease_minutes, BROWSING_MINUTES)
            _lease(item, user, minutes, is_browsing=not taken.exists())


def make_way(items: QuerySet[Item]) -> None:
    """Where more people hold a locked item than it has slots, those who only opened it lose it."""
    crowded = with_held(items).filter(Q(held__gt=F("slots")))
    Assignment.objects.filter(item__in=crowded.values("pk"), is_browsing=True).delete()


def _browsing(project: Project, user: User) -> QuerySet[Assignment]:
    return Assignment.objects.filter(
        user=user, state=Slot.LEASED, is_browsing=True, item__project=project
    )


def _lease(item: Item, user: User, minutes: int, *, is_browsing: bool) -> None:
    until = timezone.now() + timedelta(minutes=minutes)
    item.assignments.update_or_create(
        user=user, defaults={"state": Slot.LEASED, "until": until, "is_browsing": is_browsing}
    )


@transaction.atomic
def skip(item: Item, user: User) -> None:
    """Free the person's slot, and never hand them this item again. Their draft stays."""
    if locked(item).assignments.filter(user=user, state=Slot.SUBMITTED).exists():
        raise ConflictError(SUBMITTED_ALREADY)
    states.set_slot(item.pk, user, Slot.SKIPPED)
    states.give_up(Item.objects.filter(pk=item.pk))


@receiver(member_removed)
def free_slots(member: Member, **_: Any) -> None:
    """What they had not submitted goes back to the queue."""
    theirs = member.project.items.filter(
        pk__in=returned().filter(author=member.user).values("item")
    )
    list(theirs.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    held = Assignment.objects.filter(item__project=member.project, user=member.user)
    held.exclude(state=Slot.SUBMITTED).delete()
    states.give_up(theirs)
