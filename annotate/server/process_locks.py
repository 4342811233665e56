"""Which processes of this home have ended, so that their jobs need not wait for the sweep.

Each holds a lock on a file of its name, which the system lifts however it ends. A process id would
not do: after a reboot it may be another program's. Where no lock can be made, the sweep remains.
"""

import fcntl
import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

from django.conf import settings

FOLDER = settings.WENMAI_HOME / "processes"


class ProcessLock:
    """It is held for as long as any process has one of its `fds` open."""

    def __init__(self) -> None:
        self._draft = FOLDER / f".{uuid.uuid4().hex}"
        self._file: BinaryIO | None = None
        self.fds: list[int] = []
        with suppress(OSError):
            FOLDER.mkdir(exist_ok=True)
            self._file = self._draft.open("wb")
            fcntl.flock(self._file, fcntl.LOCK_EX)
            self.fds = [self._file.fileno()]

    def name(self, process: str) -> None:
        if self.fds:
            with suppress(OSError):
                self._draft.replace(FOLDER / process)

    def close(self) -> None:
        if self._file:
            self._file.close()


def for_each_ended(forget: Callable[[str], None]) -> None:
    """Once for each process's name. If `forget` raises, the name is kept for the next time."""
    for path in FOLDER.glob("[!.]*"):
        with suppress(OSError), path.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # raises while the process lives
            forget(path.name)
            path.unlink()
