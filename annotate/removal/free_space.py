"""Deleted rows stay in a database's files until something is written over them."""

import time

from django.db import connection

from annotate.messages import tr
from inference.errors import WenmaiError

SECONDS_FOR_OTHER_CHECKPOINTS = 120


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def rewrite_database() -> None:
    """SQLite's file is written anew, and writers wait meanwhile.

    `secure_delete` would not do: it leaves the copies that were made when rows moved between pages.
    PostgreSQL only frees the space, and forgets the sample values in its statistics.
    """
    with connection.cursor() as cursor:
        cursor.execute("VACUUM" if is_sqlite() else "VACUUM ANALYZE")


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
        raise WenmaiError(
            tr(
                "The texts are deleted, but a long read, such as a backup, keeps copies in the "
                "database’s write-ahead log. The erasure is tried again within the hour."
            )
        )
