"""A process's sign of life, from a thread of its own, however long a task blocks."""

import logging
import os
import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from django.db import Error, connection
from django.utils import timezone

from annotate.config.api import is_outage
from annotate.jobs.models import Worker
from annotate.jobs.recovery import DEAD_AFTER, forget_worker, running_jobs
from annotate.jobs.runner import held_claims

BEAT_EVERY = DEAD_AFTER / 12

logger = logging.getLogger(__name__)


def worker_name(pid: int) -> str:
    return f"{socket.gethostname()}:{pid}"


def do_each(*chores: Callable[[], object]) -> None:
    """Run each. A failure is logged, and the rest still run."""
    for chore in chores:
        try:
            chore()
        except Exception as error:
            if is_outage(error):
                logger.warning("The database cannot be used (%s)", type(error).__name__)
                connection.close()
            else:
                logger.exception("A periodic task failed")


@contextmanager
def beating(
    queues: Sequence[str], *, device: str = "", then: Callable[[], None] = lambda: None
) -> Iterator[None]:
    """Renew this process's row and its jobs' heartbeats. `then` runs after each beat."""
    name, stop = worker_name(os.getpid()), threading.Event()
    forget_worker(name, crashed=True)  # a container that starts again has the same name

    def beat() -> None:
        now = timezone.now()
        running_jobs().filter(claim__in=held_claims.copy()).update(heartbeat_at=now)
        fields = {"queues": queues, "device": device, "heartbeat_at": now}
        Worker.objects.update_or_create(name=name, defaults=fields)

    def keep_beating() -> None:
        while not stop.is_set():
            do_each(beat, then)
            stop.wait(BEAT_EVERY.total_seconds())
        connection.close()

    thread = threading.Thread(target=keep_beating)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
        with suppress(Error):  # the sweep will do it
            forget_worker(name, crashed=False)
