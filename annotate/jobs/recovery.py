"""Notices lost messages and dead workers, and puts their jobs back in the queue."""

from datetime import timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from annotate.jobs.models import Job, Worker
from annotate.jobs.services import ring
from annotate.messages import tr
from inference.errors import Message

DEAD_AFTER = timedelta(seconds=settings.WORKER_TIMEOUT)
RING_AGAIN_AFTER = DEAD_AFTER / 2
MAX_CRASHES = 3
GAVE_UP = tr(
    "Its worker died {limit} times while running it. It may have run out of memory.",
    limit=MAX_CRASHES,
)


def living_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(heartbeat_at__gt=timezone.now() - DEAD_AFTER)


def served_queues() -> set[str]:
    return {queue for worker in living_workers() for queue in worker.queues}


def running_jobs() -> QuerySet[Job]:
    return Job.objects.filter(status=Job.Status.RUNNING)


def sweep() -> None:
    now = timezone.now()
    requeue(running_jobs().filter(heartbeat_at__lt=now - DEAD_AFTER), crashed=True)
    unanswered = Job.objects.filter(
        status=Job.Status.QUEUED, heartbeat_at__lt=now - RING_AGAIN_AFTER
    )
    for job in unanswered:
        if unanswered.filter(pk=job.pk).update(heartbeat_at=now):
            ring(job)


def forget_worker(name: str, *, crashed: bool) -> None:
    """Requeue an ended worker's jobs at once, without waiting for the sweep."""
    requeue(running_jobs().filter(worker=name), crashed=crashed)
    Worker.objects.filter(name=name).delete()


def requeue(jobs: QuerySet[Job], *, crashed: bool, reason: Message = GAVE_UP) -> None:
    """A job that has crashed too often fails instead, with this reason."""
    now = timezone.now()
    for job in jobs:
        # Matching the claim keeps two sweepers from both acting on it.
        row = jobs.filter(pk=job.pk, claim=job.claim)
        if job.crashes + crashed >= MAX_CRASHES:
            row.update(status=Job.Status.FAILED, claim=None, error=reason, finished_at=now)
        elif row.update(
            status=Job.Status.QUEUED,
            claim=None,
            crashes=F("crashes") + int(crashed),
            in_hand=job.in_hand if crashed else [],
            heartbeat_at=now,
        ):
            ring(job)
