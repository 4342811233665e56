import signal
import subprocess
import sys

import pytest

from annotate.server.backups import drafts

KILLED = """
import os, pathlib, signal, sys
from annotate.server.backups import drafts
drafts.DESCRIPTORS = sys.argv[2]
with drafts.drafting(pathlib.Path(sys.argv[1])) as file:
    file.write(bytes(100_000))
    os.kill(os.getpid(), signal.SIGKILL)
"""


def kill_a_writer(target):
    ended = subprocess.run([sys.executable, "-c", KILLED, target, drafts.DESCRIPTORS], check=False)
    assert ended.returncode == -signal.SIGKILL


def test_a_killed_backup_leaves_nothing(tmp_path):
    if not (nameless := drafts._open_nameless(tmp_path)):
        pytest.skip("this file system has no nameless files")
    nameless.close()
    kill_a_writer(tmp_path / "a.zip")
    assert list(tmp_path.iterdir()) == []


def test_elsewhere_the_next_backup_deletes_its_draft_but_not_a_living_one(tmp_path, monkeypatch):
    monkeypatch.setattr(drafts, "DESCRIPTORS", str(tmp_path / "absent"))
    kill_a_writer(tmp_path / "a.zip")
    assert len(list(tmp_path.glob(".backup-*/backup.zip"))) == 1
    with drafts.drafting(tmp_path / "b.zip") as living, drafts.drafting(tmp_path / "c.zip"):
        living.write(b"whole")
    found = {path.name: (path.read_bytes(), path.stat().st_mode) for path in tmp_path.iterdir()}
    assert found == {"b.zip": (b"whole", 0o100600), "c.zip": (b"", 0o100600)}
