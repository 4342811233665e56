"""SQLite's write-ahead log is emptied while other connections use the database."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.db.backends.sqlite3.base import DatabaseWrapper

from annotate.removal import free_space
from inference.errors import WenmaiError


@pytest.fixture
def database(tmp_path, monkeypatch, settings, django_db_blocker):
    """One of its own, whichever the other tests run on."""
    path = tmp_path / "own.sqlite3"
    own = DatabaseWrapper(settings.DATABASES["default"] | {"NAME": path, "OPTIONS": {}})
    monkeypatch.setattr(free_space, "connection", own)
    with django_db_blocker.unblock(), closing(own):
        own.cursor().execute("PRAGMA journal_mode=WAL")
        own.cursor().execute("CREATE TABLE texts (text)")
        yield path


@pytest.fixture
def reader(database):
    """It began before the last write, so it needs the log."""
    with closing(sqlite3.connect(database, check_same_thread=False)) as reading:
        reading.execute("BEGIN")
        reading.execute("SELECT * FROM texts")
        free_space.connection.cursor().execute("INSERT INTO texts VALUES ('虚构')")
        yield reading


def is_locked_out(cursor, mode):
    return cursor.execute(f"PRAGMA wal_checkpoint({mode})").fetchone() == (1, -1, -1)


def test_another_connection_s_checkpoint_is_waited_for(database, reader):
    def checkpoint():
        with closing(sqlite3.connect(database, timeout=60)) as other:
            while is_locked_out(other, "FULL"):
                pass

    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(checkpoint)
        while not (other.done() or is_locked_out(free_space.connection.cursor(), "PASSIVE")):
            pass
        assert not other.done()
        threading.Timer(0.5, reader.rollback).start()
        free_space.empty_write_ahead_log()
    assert Path(f"{database}-wal").stat().st_size == 0


def test_a_read_that_does_not_end_is_reported(reader):
    free_space.connection.cursor().execute("PRAGMA busy_timeout = 10")
    with pytest.raises(WenmaiError, match="a long read"):
        free_space.empty_write_ahead_log()
