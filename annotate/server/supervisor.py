"""Keeps the web server and the workers running, and stops them together."""

import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial

from django.db import Error, connection

from annotate.jobs.heartbeat import worker_name
from annotate.jobs.models import Job, queues_in_use
from annotate.jobs.recovery import forget_worker
from annotate.jobs.services import ring
from annotate.server.checks import SettingError
from annotate.server.process_locks import ProcessLock, for_each_ended
from annotate.server.serving import SECONDS_FOR_LAST_REQUESTS, web_server
from annotate.server.watchdog import Watchdog

# -P: a folder named `annotate` or `inference` in the working directory is not ours.
PYTHON = sys.executable, "-P", "-m"
SECONDS_TO_STOP = SECONDS_FOR_LAST_REQUESTS + 2
SECONDS_BETWEEN_STARTS = 3
WORKER_NICENESS = 5  # pages stay quick while the encoder takes every core

logger = logging.getLogger(__name__)


class Child:
    def __init__(self, name: str, args: Sequence[str], *, fds: Sequence[int] = ()) -> None:
        self.name, self._args, self._fds = name, args, fds
        self.start()

    def start(self) -> None:
        self.started = time.monotonic()
        with closing(ProcessLock()) as lock:  # from then on, the child alone holds it
            self.process = subprocess.Popen(
                [*PYTHON, *self._args],
                stdin=subprocess.DEVNULL,
                stdout=sys.stderr,
                pass_fds=[*self._fds, *lock.fds],
            )
            lock.name(worker_name(self.process.pid))
        if not self._fds:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.process.pid, WORKER_NICENESS)

    def release_jobs(self, *, crashed: bool) -> None:
        try:
            forget_worker(worker_name(self.process.pid), crashed=crashed)
        except Error:  # the sweep will find them once the database is back
            connection.close()


class Supervisor:
    def __init__(self, listener: socket.socket) -> None:
        self._listener = listener
        self._children: list[Child] = []
        self._stopping = False
        self._watchdog = Watchdog(seconds_to_stop=SECONDS_TO_STOP)

    def run(self, *, each_second: Callable[[], None]) -> None:
        """Return after SIGINT, SIGTERM or SIGHUP, once every child has ended."""
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, self._on_signal)
        lock = ProcessLock()
        lock.name(worker_name(os.getpid()))
        try:
            _resume_jobs()
            self._start_all()
            while not self._stopping:
                self._restart_dead()
                self._watch_children()
                _release_jobs_of_ended()  # the last supervisor's children may take seconds to end
                each_second()
                time.sleep(1)
        finally:
            self._stop_all()
            self._watchdog.dismiss()
            lock.close()

    def _on_signal(self, *_: object) -> None:
        self._stopping = True

    def _start_all(self) -> None:
        web = Child("The web server", web_server(self._listener), fds=[self._listener.fileno()])
        self._children.append(web)
        self._watch_children()
        for queue in queues_in_use():
            worker = ["annotate", "worker", "--queues", queue]
            self._children.append(Child(f"The {queue} worker", worker))
            self._watch_children()

    def _watch_children(self) -> None:
        processes = (child.process for child in self._children)
        self._watchdog.watch([process.pid for process in processes if process.returncode is None])

    def _restart_dead(self) -> None:
        for child in self._children:
            code = child.process.poll()
            if code == os.EX_CONFIG:
                raise SettingError(f"{child.name} cannot start, for the reason above.")
            if code is not None and time.monotonic() - child.started > SECONDS_BETWEEN_STARTS:
                logger.warning("%s ended with status %s; starting it again", child.name, code)
                child.release_jobs(crashed=True)
                child.start()

    def _stop_all(self) -> None:
        for child in self._children:
            child.process.terminate()
        deadline = time.monotonic() + SECONDS_TO_STOP
        for child in self._children:
            try:
                child.process.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                child.process.kill()
                child.process.wait()
            child.release_jobs(crashed=False)


def _resume_jobs() -> None:
    """Resend the jobs that killed workers were running, or whose message they had taken."""
    for job in Job.objects.filter(status=Job.Status.QUEUED):
        ring(job)
    _release_jobs_of_ended()


def _release_jobs_of_ended() -> None:
    try:
        for_each_ended(partial(forget_worker, crashed=True))
    except Error:
        connection.close()
