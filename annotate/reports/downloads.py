"""The dashboard's figures as CSV. Broken down by a metadata key, its value comes first."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.db.models import Case, Q, QuerySet, When

from annotate.corpus.metadata import group_of
from annotate.corpus.models import Item
from annotate.messages import tr
from annotate.reports import dashboard
from annotate.reports.agreement import Pair, compared_pairs, measure_by, submitted, usernames
from annotate.reports.dashboard import breakdown
from inference.errors import WenmaiError

Rows = Iterator[Iterable[object]]

SAW_NONE = Q(prediction=None) | Q(departure__saw_prediction=False)
WORK: dict[str, Any] = {
    "item": "item_id",
    "file": "item__source",
    "title": "item__title",
    "size": "item__size",
    "status": "item__status",
    "blind": Case(When(SAW_NONE, then=True), default=False),
    "person": "author__username",
    "submitted_at": "submitted_at",
    "active_seconds": "seconds",
    "corrections": "departure__corrections",
    "model_version": "prediction__model_version__number",
    "independent": "is_independent",
}


def _work(items: QuerySet[Item], key: str) -> Rows:
    columns = [*_group(key).values(), *WORK.values()]
    yield *_heading(key), *WORK
    yield from submitted(items).order_by("pk").values_list(*columns).iterator()


def _people(items: QuerySet[Item], key: str) -> Rows:
    yield *_heading(key), "person", "items", "mean_active_seconds", "mean_corrections"
    yield from (row.values() for row in dashboard.people(items, **_group(key)))


def _agreement(items: QuerySet[Item], key: str) -> Rows:
    yield *_heading(key), "first", "second", "items", "measure", "score", "kappa"
    names = usernames(pairs := compared_pairs(items, key))

    def row_of(pair: Pair) -> tuple[str, ...]:
        return *([pair.group] if key else []), names[pair.first], names[pair.second]

    for row, found in sorted(measure_by(pairs, row_of).items()):
        for name, score in found.scores.items():
            yield *row, found.items, name, score, found.kappas.get(name)


def _groups(items: QuerySet[Item], key: str) -> Rows:
    if not key:
        raise WenmaiError(tr("Name the metadata key to break down by."))
    rows = breakdown(items, key)
    measures = list(dict.fromkeys(name for row in rows for name in row["agreement"].scores))
    counts = "items", "finished", "disputed", "answers"
    means = "mean_active_seconds", "mean_corrections"
    yield key, *counts, *means, "compared", *(f"agreement_{name}" for name in measures)
    for row in rows:
        figures = (row[name] for name in ("value", *counts, *dashboard.MEANS))
        yield *figures, row["agreement"].items, *map(row["agreement"].scores.get, measures)


def _heading(key: str) -> list[str]:
    return [key] if key else []


def _group(key: str) -> dict[str, Any]:
    return {"value": group_of(key)} if key else {}


TABLES: dict[str, Callable[[QuerySet[Item], str], Rows]] = {
    "work": _work,
    "people": _people,
    "agreement": _agreement,
    "groups": _groups,
}
