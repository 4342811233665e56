"""The dashboard's figures as CSV."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator

from annotate.projects.models import Project
from annotate.reports import dashboard

Rows = Iterator[Iterable[object]]

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")
WORK = {
    "item": "item_id",
    "file": "item__source",
    "title": "item__title",
    "size": "item__size",
    "status": "item__status",
    "blind": "item__is_blind",
    "person": "author__username",
    "submitted_at": "submitted_at",
    "active_seconds": "seconds",
    "corrections": "departure__corrections",
    "model_version": "prediction__model_version__number",
}


def _work(project: Project) -> Rows:
    yield WORK
    yield from dashboard.submitted(project).order_by("pk").values_list(*WORK.values()).iterator()


def _people(project: Project) -> Rows:
    yield "person", "items", "mean_active_seconds", "mean_corrections"
    yield from (row.values() for row in dashboard.people(project))


def _agreement(project: Project) -> Rows:
    yield "first", "second", "items", "measure", "score", "kappa"
    for pair in dashboard.agreement(project)["pairs"]:
        found = pair["agreement"]
        for name, score in found.scores.items():
            yield *pair["people"], found.items, name, score, found.kappas.get(name)


TABLES: dict[str, Callable[[Project], Rows]] = {
    "work": _work,
    "people": _people,
    "agreement": _agreement,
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
