"""SQLite's disk is full."""

import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress

import pytest
from django.db import connection
from django.db.backends.sqlite3.base import DatabaseWrapper

from annotate.config import api
from annotate.removal import free_space
from inference.errors import WenmaiError
from tests.support.api import save
from tests.support.lab import Lab
from tests.support.texts import LABELS

MB = 2**20


@pytest.fixture
def disk(tmp_path):
    if os.geteuid() != 0:
        pytest.skip("only root can mount a small disk")
    (folder := tmp_path / "disk").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder], check=True)
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.mark.server
def test_a_save_and_a_waiting_erasure_say_so(disk, tmp_path, migrated):
    shutil.copy(migrated, disk)
    with Lab(tmp_path / "lab", WENMAI_HOME=str(disk)) as lab:
        lab.start("web")
        lab.password = re.search(r"Password: (\S+)", lab.log("web")).group(1)
        lab.log_in()
        name = lab.api.get("projects/1/").json()["name"]
        job = lab.api.post("projects/1/erasures/", json={"filter": {}, "confirm": name}).json()
        draft = {"base": 0, "request_id": "1", "labels": lab.api.get("items/1/").json()["labels"]}
        with closing(sqlite3.connect(disk / "wenmai.sqlite3")) as worker:
            worker.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            with suppress(OSError):
                (disk / "ballast").write_bytes(bytes(16 * MB))
            waiting = lab.api.get(f"jobs/{job['id']}/").json()
            assert (waiting["status"], "no space" in waiting["error"]["en"]) == ("queued", True)
            for headers in ({}, {"Idempotency-Key": "1"}):
                refusal = lab.api.post("items/1/revisions/", json=draft, headers=headers)
                assert (refusal.status_code, "no space" in refusal.text) == (503, True)
        (disk / "ballast").unlink()
        assert lab.api.get(f"jobs/{job['id']}/").json()["error"] is None
        assert lab.api.post("items/1/revisions/", json=draft).status_code == 201


def test_a_rewrite_says_how_much_room_it_needs_and_gives_back_what_it_took(
    disk, monkeypatch, settings, django_db_blocker
):
    path = disk / "own.sqlite3"
    own = DatabaseWrapper(settings.DATABASES["default"] | {"NAME": path, "OPTIONS": {}})
    monkeypatch.setattr(free_space, "connection", own)
    with django_db_blocker.unblock(), closing(own):
        own.cursor().execute("CREATE TABLE texts AS SELECT zeroblob(10000000)")
        own.cursor().execute("PRAGMA journal_mode=WAL")
        with pytest.raises(WenmaiError, match="up to 20 MB of free disk space"):
            free_space.rewrite_database()
        assert (disk / "own.sqlite3-wal").stat().st_size == 0


@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
def test_a_write_too_large_for_the_room_that_is_left_says_so(item, annotator):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite has this limit")
    assert not api.sqlite_lacks_room()
    with closing(connection):
        connection.cursor().execute("VACUUM").execute("PRAGMA max_page_count = 1")
        refusal = save(annotator, item, labels=LABELS | {"topics": ["长" * 1000] * 5})
    assert (refusal.status_code, "no space" in refusal.json()["detail"]) == (503, True)
