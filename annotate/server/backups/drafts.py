"""Writes a file atomically. If the process is killed, no hidden copy is left."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

PREFIX, NAME = ".backup-", "backup.zip"
DESCRIPTORS = "/proc/self/fd"


@contextmanager
def drafting(target: Path) -> Iterator[BinaryIO]:
    """It replaces the target once the block ends, and its owner alone can read it."""
    _delete_abandoned(target.parent)
    if nameless := _open_nameless(target.parent):
        with nameless:
            yield nameless
            nameless.flush()
            _give_name(nameless, target)
        return
    with tempfile.TemporaryDirectory(prefix=PREFIX, dir=target.parent) as folder:
        (draft := Path(folder, NAME)).touch(mode=0o600)
        with draft.open("wb") as file:
            with suppress(OSError):  # where there are no locks, no draft is taken for abandoned
                fcntl.flock(file, fcntl.LOCK_EX)
            yield file
            file.flush()
            draft.replace(target)


def _open_nameless(folder: Path) -> BinaryIO | None:
    """The system deletes it however its process ends. Linux's local file systems have these."""
    if hasattr(os, "O_TMPFILE") and Path(DESCRIPTORS).is_dir():
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o600), "wb")
    return None


def _give_name(file: BinaryIO, target: Path) -> None:
    target.unlink(missing_ok=True)
    descriptors = os.open(DESCRIPTORS, os.O_RDONLY)
    try:  # only with a `dir_fd` does Python follow the link
        os.link(str(file.fileno()), target, src_dir_fd=descriptors)
    finally:
        os.close(descriptors)


def _delete_abandoned(folder: Path) -> None:
    for draft in folder.glob(f"{PREFIX}*/{NAME}"):
        with suppress(OSError), draft.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # raises while its writer lives
            shutil.rmtree(draft.parent)
