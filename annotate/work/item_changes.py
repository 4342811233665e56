"""Changes of items. Each function gets locked ones, and counts those that it changed."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet

from annotate.corpus.models import Item
from annotate.projects.documents import Json
from annotate.work.comments import open_flags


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
