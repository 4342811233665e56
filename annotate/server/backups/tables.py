"""The database's rows as JSON Lines, by the models of the migrations that it has had."""

import base64
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from uuid import UUID

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, models, transaction

from inference.grouping import runs_within

Table = type[models.Model]

# Django fills the first two by itself, and Wenmai uses neither groups nor permissions.
SKIPPED_APPS = ("auth", "contenttypes")
SKIPPED_TABLES = (
    *("jobs.worker", "accounts.loginattempt", "accounts.receipt"),
    *("search.entry", "search.words", "search.indexedcase", "search.piece"),  # made again when used
)
ROWS_AT_ONCE = 100
BYTES_AT_ONCE = 2**21


def tables_of(apps: Apps) -> dict[str, Table]:
    return {
        table._meta.label_lower: table
        for table in apps.get_models()
        if table._meta.app_label not in SKIPPED_APPS
        and table._meta.label_lower not in SKIPPED_TABLES
    }


def describe_rows(rows: Mapping[str, int]) -> str:
    """From a count by table. An earlier release kept these two in another app."""
    counts = {name.partition(".")[2]: count for name, count in rows.items()}
    return f"{counts['item']} items and {counts['revision']} revisions"


@contextmanager
def snapshot() -> Iterator[None]:
    """Meanwhile every query sees the database as the first one did, and no writer waits."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        # Not `atomic`, which on SQLite takes the write lock.
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def dump(table: Table) -> Iterator[bytes]:
    rows = table._default_manager.order_by("pk").values()
    chunk = list(rows[:ROWS_AT_ONCE])
    while chunk:
        for row in chunk:
            yield json.dumps(row, ensure_ascii=False, default=_as_text).encode() + b"\n"
        chunk = list(rows.filter(pk__gt=chunk[-1][table._meta.pk.attname])[:ROWS_AT_ONCE])


@transaction.atomic
def load(contents: Iterable[tuple[Table, Iterable[bytes]]]) -> None:
    """In any order, since references are checked at the end."""
    for table, lines in contents:
        fields = {field.attname: field for field in table._meta.fields}
        for field in fields.values():
            if isinstance(field, models.DateTimeField):
                field.auto_now_add = False  # on this copy of the model alone
        for chunk in runs_within(BYTES_AT_ONCE, lines, len):
            table._default_manager.bulk_create(
                table(**{name: fields[name].to_python(value) for name, value in row.items()})
                for row in map(json.loads, chunk)
            )
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [table]):
                cursor.execute(statement)


def _as_text(value: Any) -> str:
    """In the form that its field's `to_python` reads."""
    return str(value) if isinstance(value, datetime | UUID) else base64.b64encode(value).decode()
