"""A project's imports, with enough of each to tell them apart."""

from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from annotate.corpus.models import Addition, Batch, Item
from annotate.projects.models import Project


def batches_of(project: Project) -> QuerySet[Batch]:
    """The latest first."""
    items, additions = (one.objects.filter(batch=OuterRef("pk")) for one in (Item, Addition))
    return (
        project.batches.select_related("created_by")
        .annotate(
            item_count=_count(items),
            addition_count=_count(additions),
            first_source=Coalesce(_first(items, "source"), _first(additions, "item__source")),
        )
        .order_by("-pk")
    )


def _count(rows: QuerySet[Any]) -> Coalesce:
    return Coalesce(Subquery(rows.values("batch").annotate(n=Count("pk")).values("n")), 0)


def _first(rows: QuerySet[Any], field: str) -> Subquery:
    return Subquery(rows.order_by("pk").values(field)[:1])
