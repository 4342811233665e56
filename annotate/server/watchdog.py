"""Ends the supervisor's children if it is killed, and so cannot end them itself.

It is a small process of its own, which reads their ids from a pipe that only the supervisor writes
to. However the supervisor ends, the pipe closes: on macOS too, which has no parent-death signal.
"""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress


class Watchdog:
    def __init__(self, *, seconds_to_stop: int) -> None:
        self._command = [sys.executable, "-I", "-S", __file__, str(seconds_to_stop)]
        self._process: subprocess.Popen[bytes] | None = None

    def watch(self, pids: Sequence[int]) -> None:
        """These, in place of the earlier ones. It is started if it is not running."""
        if not self._process or self._process.poll() is not None:
            # In its own session, where the terminal's Ctrl-C does not reach it.
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.PIPE, bufsize=0, start_new_session=True
            )
        assert self._process.stdin
        with suppress(BrokenPipeError):
            self._process.stdin.write(f"{' '.join(map(str, pids))}\n".encode())

    def dismiss(self) -> None:
        if self._process:
            self._process.communicate(b"\n")


def _send(number: int, pids: Sequence[int]) -> list[int]:
    """Returns those that were still there."""
    reached = []
    for pid in pids:
        with suppress(ProcessLookupError, PermissionError):
            os.kill(pid, number)
            reached.append(pid)
    return reached


def _guard(seconds_to_stop: int) -> None:
    pids = []
    for line in sys.stdin:
        pids = [int(pid) for pid in line.split()]
    pids = _send(signal.SIGTERM, pids)
    deadline = time.monotonic() + seconds_to_stop
    while pids and time.monotonic() < deadline:
        time.sleep(0.1)
        pids = _send(0, pids)
    _send(signal.SIGKILL, pids)


if __name__ == "__main__":
    _guard(int(sys.argv[1]))
