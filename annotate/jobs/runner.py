"""Runs one job in a worker. Any job can be cut off at any point and run again."""

import logging
import math
import threading
import time
import uuid
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError, connection
from django.utils import timezone

from annotate.config.api import NO_SPACE, is_disk_full, is_outage
from annotate.config.logs import current_job
from annotate.jobs.models import Job
from annotate.jobs.recovery import MAX_CRASHES, requeue
from annotate.jobs.types import get_job_type
from annotate.messages import tr
from inference.errors import Message, WenmaiError
from inference.progress import Stage

CURVES = {"loss": "losses", "held_out": "held_out_losses"}
SECONDS_BETWEEN_WRITES = 0.25

T = TypeVar("T")

logger = logging.getLogger(__name__)
shutting_down = threading.Event()
held_claims: set[uuid.UUID] = set()  # those of the runs under way in this process


class Stopped(BaseException):
    """The job was cancelled or taken away. Like KeyboardInterrupt, it is not an error."""


class Run:
    """One claim on a job. As a `Progress`, it writes to the row while the claim holds."""

    def __init__(self, job: Job) -> None:
        self._row = Job.objects.filter(pk=job.pk, claim=job.claim)
        self._curves: dict[str, list[float]] = {name: [] for name in CURVES.values()}
        self._stage = ""
        self._written = 0.0

    def __call__(self, stage: Stage, done: int, total: int, **losses: float) -> None:
        if shutting_down.is_set():
            raise Stopped
        for name, loss in losses.items():
            if not math.isfinite(loss):
                raise WenmaiError(
                    tr("Training diverged: its loss is no longer a number. Try another seed.")
                )
            self._curves[CURVES[name]].append(round(loss, 4))
        is_due = time.monotonic() - self._written > SECONDS_BETWEEN_WRITES
        if is_due or losses or stage != self._stage or done == total:
            self._stage, self._written = stage, time.monotonic()
            if not self._row.update(stage=stage, done=done, total=total, **self._curves):
                raise Stopped

    def end(self, status: Job.Status, **fields: Any) -> bool:
        ended = {"status": status, "claim": None, "finished_at": timezone.now()}
        return bool(self._row.update(**ended, **fields))

    def hand_back(self, *, outage: Exception | None = None) -> None:
        self._row.update(in_hand=[])  # no item caused this
        cause = f"{outage}"[:300]
        reason = tr(
            "The database failed {limit} times while it ran ({cause}).",
            limit=MAX_CRASHES,
            cause=cause,
        )
        if outage and is_disk_full(outage):
            reason = NO_SPACE
        requeue(self._row, crashed=bool(outage), reason=reason)


def run_job(job_id: int, *, worker: str) -> None:
    claim, token = uuid.uuid4(), current_job.set(job_id)
    held_claims.add(claim)
    try:
        if job := _retrying(partial(_claim, job_id, claim, worker)):
            logger.info("Started: %s, of project %s", job.kind, job.project_id)
            _retrying(_work(job, Run(job)))
    finally:
        held_claims.remove(claim)
        current_job.reset(token)


def _claim(job_id: int, claim: uuid.UUID, worker: str) -> Job | None:
    # Two deliveries of one id race here, and only one finds it queued.
    Job.objects.filter(pk=job_id, status=Job.Status.QUEUED).update(
        status=Job.Status.RUNNING, claim=claim, worker=worker, heartbeat_at=timezone.now()
    )
    return Job.objects.filter(pk=job_id, claim=claim).first()


def _work(job: Job, run: Run) -> Callable[[], object]:
    """Do the job, and return the write that records how it ended."""
    try:
        report = get_job_type(job.kind).run(job, run)
    except Stopped:
        logger.info("Stopped")
        return run.hand_back
    except Exception as error:
        # The last two mean that a text was deleted during the job. The next run leaves it out.
        if is_outage(error) or isinstance(error, ObjectDoesNotExist | IntegrityError):
            logger.warning("Interrupted by the database", exc_info=not is_outage(error))
            return partial(run.hand_back, outage=error)
        reason = error.message if isinstance(error, WenmaiError) else unexpected(error)
        logger.error("Failed; the job has the reason", exc_info=not isinstance(error, WenmaiError))
        return partial(run.end, Job.Status.FAILED, error=reason)
    logger.info("Succeeded")
    return partial(run.end, Job.Status.SUCCEEDED, report=report.to_dict())


def _retrying(write: Callable[[], T]) -> T | None:
    """Retry until the database is back, or this worker shuts down."""
    while True:
        try:
            return write()
        except Exception as error:
            if not is_outage(error):
                raise
            connection.close()
            if shutting_down.wait(1):
                return None


def unexpected(error: Exception) -> Message:
    if is_disk_full(error):
        return NO_SPACE
    return tr("An unexpected error occurred. The worker's log has the details.")
