"""Deletes rows that are otherwise protected, with all that depends on them."""

from collections import Counter
from collections.abc import Callable, Container
from typing import Any

from django.db import connection, models
from django.db.models import QuerySet
from django.utils import timezone

from annotate.corpus.models import Item
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.report import Report
from annotate.projects.models import Project
from annotate.removal.locking import alone
from annotate.work import stepwise
from inference.progress import Progress


def work_through(
    job: Job, progress: Progress, step: stepwise.Step, end: Callable[[Counter[str]], None]
) -> Report:
    return stepwise.work_through(job, progress, "delete", step, end, transact=alone)


def purge(rows: QuerySet[Any]) -> int:
    """Unlike `delete`, it loads nothing, and PROTECT does not stop it. Call it within `alone`.

    An optional, protected reference is taken to come from a row that goes too, as an item's to its
    final revision does. If it does not, the database refuses the commit.
    """
    purge_dependents(rows)
    table = rows.model._meta
    query, params = rows.order_by().values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table.db_table} WHERE {table.pk.column} IN ({query})", params)
        return int(cursor.rowcount)


def purge_dependents(rows: QuerySet[Any], *, sparing: Container[type[models.Model]] = ()) -> None:
    ids = rows.order_by().values("pk")
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if not isinstance(relation, models.ManyToOneRel) or relation.related_model in sparing:
            continue
        field: Any = relation.field
        referring = field.model._base_manager.filter(**{f"{field.name}__in": ids})
        if relation.on_delete is models.SET_NULL:
            referring.update(**{field.name: None})
        elif relation.on_delete is models.CASCADE or not field.null:
            purge(referring)


def purge_ids(model: type[models.Model], ids: list[int]) -> int:
    """By id, for rows whose query depends on rows that are deleted before them."""
    return purge(model._base_manager.filter(pk__in=ids)) if ids else 0


def delete_items(project: Project, items: QuerySet[Item]) -> int:
    """With their texts, work and predictions, and what models' comparisons quote of them."""
    ids = list(items.values_list("pk", flat=True))
    versions = project.model_versions.filter(comparison__has_key="examples")
    for pk, comparison in versions.values_list("pk", "comparison"):
        assert comparison is not None
        examples = comparison["examples"]
        if (kept := [one for one in examples if one["item"] not in ids]) != examples:
            versions.filter(pk=pk).update(comparison=comparison | {"examples": kept})
    return purge_ids(Item, ids)


def stop(jobs: QuerySet[Job]) -> None:
    """A running job stops at its next report of progress."""
    ended = {"status": Job.Status.CANCELLED, "claim": None, "finished_at": timezone.now()}
    jobs.filter(status__in=ACTIVE).update(**ended)
