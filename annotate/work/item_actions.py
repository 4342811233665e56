"""What a bulk action does. Each function gets locked items, and counts those that it changed."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item, ItemStatus, SettledBy
from annotate.projects.documents import Json
from annotate.work import queue, states
from annotate.work.comments import open_flags
from annotate.work.final_annotation import settle
from annotate.work.models import Assignment

Slot = Assignment.State


def assign(items: QuerySet[Item], person: User) -> int:
    """Someone who only has the item open gives way. Someone who took it or saved does not."""
    items = items.filter(queue.WANTS_WORK, is_withdrawn=False)
    theirs = queue.holders(browsing=False).filter(user=person, item=OuterRef("pk"))
    leased = items.filter(Exists(theirs.filter(state=Slot.LEASED)))
    free = queue.with_free_slot(items, browsing=False).exclude(Exists(theirs))
    pks = [pk for some in (leased, free) for pk in some.values_list("pk", flat=True)]
    Assignment.objects.bulk_create(
        [Assignment(item_id=pk, user=person, state=Slot.ASSIGNED) for pk in pks],
        update_conflicts=True,
        unique_fields=["item", "user"],
        update_fields=["state", "until", "is_browsing"],
    )
    queue.make_way(Item.objects.filter(pk__in=pks))
    return len(pks)


def unassign(items: QuerySet[Item]) -> int:
    """Drafts stay with their authors."""
    held = Assignment.objects.filter(item__in=items, state__in=(Slot.LEASED, Slot.ASSIGNED))
    pks = set(held.values_list("item", flat=True))
    held.delete()
    states.give_up(Item.objects.filter(pk__in=pks))
    return len(pks)


def set_slots(items: QuerySet[Item], slots: int) -> int:
    """Reviewed, imported and protected labels are left alone."""
    fitting = queue.with_held(items, browsing=False).filter(Q(held__lte=slots)).exclude(slots=slots)
    fitting = fitting.exclude(settled_by__in=(SettledBy.REVIEW, SettledBy.IMPORT))
    fitting = fitting.exclude(is_protected=True, final__isnull=False)
    changed = Item.objects.filter(pk__in=list(fitting.values_list("pk", flat=True)))
    count = changed.update(slots=slots, is_dealt_by_hand=True)
    queue.make_way(changed)
    for item in changed.exclude(status__in=(ItemStatus.NEW, ItemStatus.PREDICTED)):
        settle(item)
    return count


def unprotect(items: QuerySet[Item]) -> int:
    """An answer may have waited for a reviewer only because its item was protected."""
    waiting = list(items.filter(is_protected=True, status=ItemStatus.DISPUTED))
    count = set_fields(items, is_protected=False)
    for item in waiting:
        item.is_protected = False
        settle(item)
    return count


def unflag(items: QuerySet[Item]) -> int:
    flags = open_flags().filter(item__in=items)
    count = flags.values("item").distinct().count()
    flags.update(is_open=False)
    return count


def set_fields(items: QuerySet[Item], **fields: Any) -> int:
    return items.exclude(**fields).update(**fields)


def set_metadata(items: QuerySet[Item], changes: Mapping[str, str | None]) -> int:
    """A value of None removes its key. Other keys stay."""
    changed = [
        Item(pk=pk, metadata=new)
        for pk, old in items.values_list("pk", "metadata")
        if (new := _merged(old, changes)) != old
    ]
    return Item.objects.bulk_update(changed, ["metadata"])


def _merged(metadata: Json, changes: Mapping[str, str | None]) -> Json:
    removed = {key for key, value in changes.items() if value is None}
    return {key: value for key, value in {**metadata, **changes}.items() if key not in removed}
