"""Notices lost messages and dead workers, and puts their jobs back in the queue."""

import logging
import socket
import threading
from collections.abc import Sequence
from datetime import timedelta

from django.db import Error, connection
from django.db.models import F, QuerySet
from django.utils import timezone

from annotate.jobs.models import Job, Worker
from annotate.jobs.runner import held_claims
from annotate.jobs.services import ring
from inference.errors import Message

PULSE = timedelta(seconds=5)
RING_AGAIN_AFTER = timedelta(seconds=30)
DEAD_AFTER = timedelta(seconds=60)
MAX_CRASHES = 3
GAVE_UP = Message(
    en=f"Its worker died {MAX_CRASHES} times while running it. It may have run out of memory.",
    zh=f"后台进程在执行该任务时 {MAX_CRASHES} 次意外退出，可能是内存不足。",
)

logger = logging.getLogger(__name__)


def worker_name(pid: int) -> str:
    return f"{socket.gethostname()}:{pid}"


def served_queues() -> set[str]:
    alive = Worker.objects.filter(heartbeat_at__gt=timezone.now() - DEAD_AFTER)
    return {queue for worker in alive for queue in worker.queues}


def keep_pulse(name: str, queues: Sequence[str], stop: threading.Event) -> None:
    """A worker's second thread: it shows that the worker lives, however long a task blocks."""
    while not stop.is_set():
        try:
            now = timezone.now()
            Worker.objects.update_or_create(
                name=name, defaults={"queues": queues, "heartbeat_at": now}
            )
            _running().filter(claim__in=held_claims.copy()).update(heartbeat_at=now)
            sweep()
        except Error as error:
            logger.warning("The database cannot be reached (%s)", error)
            connection.close()
        stop.wait(PULSE.total_seconds())
    connection.close()


def sweep() -> None:
    now = timezone.now()
    _requeue(_running().filter(heartbeat_at__lt=now - DEAD_AFTER), crashed=True)
    Worker.objects.filter(heartbeat_at__lt=now - DEAD_AFTER).delete()
    unanswered = Job.objects.filter(
        status=Job.Status.QUEUED, heartbeat_at__lt=now - RING_AGAIN_AFTER
    )
    for job in unanswered:
        if unanswered.filter(pk=job.pk).update(heartbeat_at=now):
            ring(job)


def forget_worker(name: str, *, crashed: bool) -> None:
    """For one who knows that a worker has ended, and need not wait for the sweep."""
    _requeue(_running().filter(worker=name), crashed=crashed)
    Worker.objects.filter(name=name).delete()


def _running() -> QuerySet[Job]:
    return Job.objects.filter(status=Job.Status.RUNNING)


def _requeue(jobs: QuerySet[Job], *, crashed: bool) -> None:
    now = timezone.now()
    for job in jobs:
        # Matching the claim keeps two sweepers from both acting on it.
        row = jobs.filter(pk=job.pk, claim=job.claim)
        if job.crashes + crashed >= MAX_CRASHES:
            row.update(status=Job.Status.FAILED, claim=None, error=GAVE_UP, finished_at=now)
        elif row.update(
            status=Job.Status.QUEUED,
            claim=None,
            crashes=F("crashes") + int(crashed),
            heartbeat_at=now,
        ):
            ring(job)
