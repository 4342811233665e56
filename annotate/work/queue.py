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
from annotate.projects.models import Member, Project
from annotate.projects.signals import member_removed
from annotate.work.comments import open_flags
from annotate.work.models import Assignment, Note

State = Assignment.State

ORDERS: dict[str, tuple[str, ...]] = {
    Project.Order.IMPORT: ("pk",),
    Project.Order.RANDOM: ("digest",),
    Project.Order.CONFIDENCE: ("confidence", "pk"),
}


def holders() -> QuerySet[Assignment]:
    """The assignments that fill a slot now."""
    is_live = Q(state=State.LEASED, until__gt=timezone.now())
    return Assignment.objects.filter(is_live | Q(state__in=(State.ASSIGNED, State.SUBMITTED)))


def with_held(items: QuerySet[Item]) -> QuerySet[Item]:
    """The items, to be filtered by how many of their slots are `held`."""
    held = holders().filter(item=OuterRef("pk")).values("item").annotate(n=Count("pk"))
    return items.alias(held=Coalesce(Subquery(held.values("n")), 0))


def with_free_slot(items: QuerySet[Item]) -> QuerySet[Item]:
    return with_held(items).filter(Q(held__lt=F("slots")))


def has_room(item: Item, user: User) -> bool:
    """Whether the person holds a slot of the item, or could."""
    return holders().filter(item=item).exclude(user=user).count() < item.slots


def peek(project: Project, user: User, *, besides: int = 0) -> int | None:
    """The item that `take` would give now."""
    for items in _choices(project, user):
        found = items.exclude(pk=besides).values_list("pk", flat=True).first()
        if found:
            return found
    return None


def _choices(project: Project, user: User) -> Iterator[QuerySet[Item]]:
    """What was sent back, what they hold, what they let lapse, and then the rest."""
    waiting = project.items.in_corpus().filter(final=None).order_by(*ORDERS[project.order])
    waiting = waiting.filter(~Exists(open_flags().filter(item=OuterRef("pk"))))
    own = Assignment.objects.filter(user=user, state__in=(State.LEASED, State.ASSIGNED))
    held = waiting.filter(pk__in=(own & holders()).values("item"))
    yield held.filter(pk__in=Note.objects.filter(recipient=user, is_open=True).values("item"))
    yield held
    yield with_free_slot(waiting.filter(pk__in=own.values("item")))
    had = Exists(Assignment.objects.filter(user=user, item=OuterRef("pk")))
    for is_unpredicted in (False, True):
        yield with_free_slot(waiting.filter(~had, confidence__isnull=is_unpredicted))


def take(project: Project, user: User) -> int | None:
    """The person's next item, under a lease. Asking again gives the same one."""
    while pk := peek(project, user):
        with transaction.atomic():
            # People who ask together find the same item. The lock lets them in one by one.
            item = locked(Item(pk=pk))
            if holders().filter(item=item, user=user).exists() or has_room(item, user):
                hold(item, user)
                return pk
    return None


def hold(item: Item, user: User) -> None:
    """Take or renew a lease on a locked item, if it has room."""
    is_for_good = item.assignments.filter(user=user, state__in=(State.ASSIGNED, State.SUBMITTED))
    if not is_for_good.exists() and has_room(item, user):
        until = timezone.now() + timedelta(minutes=item.project.lease_minutes)
        item.assignments.update_or_create(
            user=user, defaults={"state": State.LEASED, "until": until}
        )


def set_state(item: Item, user: User, state: Assignment.State) -> None:
    item.assignments.update_or_create(user=user, defaults={"state": state, "until": None})


@transaction.atomic
def skip(item: Item, user: User) -> None:
    """Free the person's slot, and never hand them this item again. Their draft stays."""
    if locked(item).assignments.filter(user=user, state=State.SUBMITTED).exists():
        raise ConflictError("You have submitted this already.", "您已提交过这篇文本。")
    set_state(item, user, State.SKIPPED)


@receiver(member_removed)
def free_slots(member: Member, **_: Any) -> None:
    """What they had not submitted goes back to the queue."""
    held = Assignment.objects.filter(item__project=member.project, user=member.user)
    held.exclude(state=State.SUBMITTED).delete()
