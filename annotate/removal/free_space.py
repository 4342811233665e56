"""Deleted rows stay in a database's files until something is written over them."""

import math
import time
from contextlib import suppress
from pathlib import Path

from django.db import OperationalError, connection, transaction

from annotate.config.api import is_disk_full
from annotate.formats.zips import MB
from annotate.messages import tr
from inference.errors import WenmaiError

SECONDS_FOR_OTHER_CHECKPOINTS = 120
LOCK_NOT_AVAILABLE = "55P03"
HELD_BY_A_READ = tr(
    "The texts are deleted, but a long read, such as a backup, keeps copies of them in the "
    "database. Clearing those is tried again within the hour."
)
# Of the tables that ANALYZE found empty: the columns that can hold words, and have statistics.
STALE_COLUMNS = """
    SELECT relname, attname, format_type(atttypid, atttypmod)
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relname = ANY(%s) AND pg_table_is_visible(pg_class.oid) AND reltuples = 0
    AND atttypid = ANY('{text,varchar,jsonb,bytea}'::regtype[])
    AND (relname, attname) IN (SELECT tablename, pg_stats.attname FROM pg_stats)
"""


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def rewrite_database() -> None:
    """SQLite's file is written anew, and writers wait meanwhile.

    `secure_delete` would not do: it leaves the copies that were made when rows moved between pages.
    PostgreSQL only frees the space, and forgets the sample values in its statistics.
    """
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM" if is_sqlite() else "VACUUM ANALYZE")
    except OperationalError as error:
        if not (is_sqlite() and is_disk_full(error)):
            raise
        with suppress(WenmaiError):
            empty_write_ahead_log()  # the half-written copy would keep the disk full
        size = Path(connection.settings_dict["NAME"]).stat().st_size
        raise WenmaiError(
            tr(
                "The texts are deleted, but clearing their traces from the database takes up to "
                "{size} MB of free disk space. Free that much. It is tried again within the hour.",
                size=math.ceil(2 * size / MB),
            )
        ) from error
    if not is_sqlite():
        _forget_samples_of_empty_tables()


def _forget_samples_of_empty_tables() -> None:
    """ANALYZE keeps a table's old statistics if it finds no row. So does VACUUM FULL.

    Setting a column's type drops them, with those of its indexes, and needs no superuser.
    """
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        cursor.execute(STALE_COLUMNS, [connection.introspection.django_table_names()])
        for table, column, kind in cursor.fetchall():
            try:
                with transaction.atomic():
                    cursor.execute("SET LOCAL lock_timeout = '5s'")  # others queue behind it
                    cursor.execute(f"ALTER TABLE {quote(table)} ALTER {quote(column)} TYPE {kind}")
            except OperationalError as error:
                if getattr(error.__cause__, "pgcode", None) != LOCK_NOT_AVAILABLE:
                    raise
                raise WenmaiError(HELD_BY_A_READ) from error


def empty_write_ahead_log() -> None:
    if not is_sqlite():
        return
    deadline = time.monotonic() + SECONDS_FOR_OTHER_CHECKPOINTS
    with connection.cursor() as cursor:
        while True:
            is_busy, pages, _ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            # SQLite waits for readers and writers, but not for another connection's checkpoint,
            # which the first save after a rewrite starts. It then counts -1 pages.
            if not is_busy or pages >= 0 or time.monotonic() > deadline:
                break
            time.sleep(0.1)
    if is_busy:
        raise WenmaiError(HELD_BY_A_READ)
