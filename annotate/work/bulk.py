"""What an admin does to many items at once. Each action passes over those that it does not fit."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import Q, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item, ItemStatus, SettledBy
from annotate.corpus.selectors import CHUNK
from annotate.work import queue
from annotate.work.comments import open_flags
from annotate.work.final_annotation import settle
from annotate.work.models import Assignment
from inference.errors import WenmaiError

ACTIONS = ("assign", "unassign", "double", "single", "unflag")

State = Assignment.State
UNSUBMITTED = (State.LEASED, State.ASSIGNED)


def apply(items: QuerySet[Item], action: str, *, person: User | None = None) -> tuple[int, int]:
    """How many of the items it changed, and how many there were."""
    actions: dict[str, Callable[[QuerySet[Item]], int]] = {
        "assign": lambda chunk: _assign(chunk, person),
        "unassign": _unassign,
        "double": lambda chunk: _set_slots(chunk, 2),
        "single": lambda chunk: _set_slots(chunk, 1),
        "unflag": _unflag,
    }
    pks, changed = list(items.order_by("pk").values_list("pk", flat=True)), 0
    for at in range(0, len(pks), CHUNK):
        with transaction.atomic():
            chunk = Item.objects.filter(pk__in=pks[at : at + CHUNK])
            list(chunk.select_for_update(no_key=True).order_by("pk").values_list("pk"))
            changed += actions[action](chunk)
    return changed, len(pks)


def _assign(items: QuerySet[Item], person: User | None) -> int:
    if not person:
        raise WenmaiError("Name a person in this project.", "请指定本项目的一名成员。")
    own = queue.holders().filter(user=person)
    leased = items.filter(pk__in=own.filter(state=State.LEASED).values("item"))
    free = queue.with_free_slot(items).exclude(pk__in=own.values("item"))
    pks = [pk for some in (leased, free) for pk in some.filter(final=None).values_list("pk")]
    Assignment.objects.bulk_create(
        [Assignment(item_id=pk, user=person, state=State.ASSIGNED) for (pk,) in pks],
        update_conflicts=True,
        unique_fields=["item", "user"],
        update_fields=["state", "until"],
    )
    return len(pks)


def _unassign(items: QuerySet[Item]) -> int:
    """Drafts stay with their authors."""
    held = Assignment.objects.filter(item__in=items, state__in=UNSUBMITTED)
    count = held.values("item").distinct().count()
    held.delete()
    return count


def _set_slots(items: QuerySet[Item], slots: int) -> int:
    fitting = queue.with_held(items).filter(Q(held__lte=slots)).exclude(slots=slots)
    fitting = fitting.exclude(settled_by__in=(SettledBy.REVIEW, SettledBy.IMPORT))
    changed = Item.objects.filter(pk__in=list(fitting.values_list("pk", flat=True)))
    count = changed.update(slots=slots, is_dealt_by_hand=True)
    for item in changed.exclude(status__in=(ItemStatus.NEW, ItemStatus.PREDICTED)):
        settle(item)
    return count


def _unflag(items: QuerySet[Item]) -> int:
    flags = open_flags().filter(item__in=items)
    count = flags.values("item").distinct().count()
    flags.update(is_open=False)
    return count
