"""A project's figures for each value of a metadata key. Items without it have the value ""."""

from collections import defaultdict
from typing import Any

from django.db.models import Count, Q, QuerySet, TextField, Value
from django.db.models.functions import Coalesce

from annotate.corpus.metadata import value_of
from annotate.corpus.models import Item, ItemStatus
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.reports.agreement import Tally, measure
from annotate.reports.dashboard import MEANS
from annotate.reports.models import Comparison
from annotate.reports.pairs import submitted
from annotate.reports.tallies import tallied

MAX_SHOWN = 50  # on the page; the download has all


def group(key: str, path: str = "item__metadata") -> Coalesce:
    return Coalesce(value_of(key, path), Value(""), output_field=TextField())


def items_of(
    project: Project, by: str = "", value: str | None = None, *, even_withdrawn: bool = False
) -> QuerySet[Item]:
    """All that count or, given a value, those that have it."""
    items = project.items.all() if even_withdrawn else project.items.in_corpus()
    if by and value is not None:
        return items.alias(group=group(by, "metadata")).filter(Q(group=value))
    return items


def breakdown(items: QuerySet[Item], key: str, limit: int | None = None) -> list[Json]:
    """The commonest value first."""
    counted = items.values(value=group(key, "metadata")).annotate(
        items=Count("pk"),
        finished=Count("pk", filter=Q(status=ItemStatus.FINISHED)),
        disputed=Count("pk", filter=Q(status=ItemStatus.DISPUTED)),
    )
    answered = submitted(items).values(value=group(key)).annotate(answers=Count("pk"), **MEANS)
    work: dict[str, Any] = {row["value"]: row for row in answered}
    tallies: dict[str, list[Tally]] = defaultdict(list)
    for value, tally in tallied(Comparison.objects.filter(item__in=items), group(key)):
        tallies[value].append(tally)
    untouched = {"answers": 0, **dict.fromkeys(MEANS)}
    return [
        {**row, **work.get(row["value"], untouched), "agreement": measure(tallies[row["value"]])}
        for row in counted.order_by("-items", "value")[:limit]
    ]
