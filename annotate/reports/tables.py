"""The dashboard's figures as CSV. Broken down by a metadata key, its value comes first."""

import csv
import io
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.db.models import Case, Q, QuerySet, When

from annotate.corpus.models import Item
from annotate.messages import tr
from annotate.reports import dashboard
from annotate.reports.agreement import Tally, measure
from annotate.reports.breakdown import breakdown, group
from annotate.reports.models import Comparison
from annotate.reports.pairs import submitted
from annotate.reports.tallies import tallied
from inference.errors import WenmaiError

Rows = Iterator[Iterable[object]]

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")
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
    columns = [*_group(key).values(), "first__username", "second__username"]
    pairs: dict[tuple[str, ...], list[Tally]] = defaultdict(list)
    for *pair, tally in tallied(Comparison.objects.filter(item__in=items), *columns):
        pairs[tuple(pair)].append(tally)
    for names, tallies in sorted(pairs.items()):
        found = measure(tallies)
        for name, score in found.scores.items():
            yield *names, found.items, name, score, found.kappas.get(name)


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
    return {"value": group(key)} if key else {}


TABLES: dict[str, Callable[[QuerySet[Item], str], Rows]] = {
    "work": _work,
    "people": _people,
    "agreement": _agreement,
    "groups": _groups,
}


def to_csv(rows: Rows) -> bytes:
    """With a byte order mark, without which Excel garbles Chinese."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    if isinstance(cell, float):
        return round(cell, 3)
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
