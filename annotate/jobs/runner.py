"""Runs one job in a worker. Any job can be cut off at any point and run again."""

import logging
import math
import threading
import time
import uuid
from typing import Any

from django.utils import timezone
from django.utils.module_loading import import_string

from annotate.jobs.models import Job
from annotate.jobs.services import ring
from inference.errors import Message, WenmaiError
from inference.progress import Stage

HANDLERS: dict[str, str] = {
    Job.Kind.IMPORT: "annotate.projects.importing.run_import",
    Job.Kind.EXPORT: "annotate.releases.services.run_release",
    Job.Kind.PREDICT: "annotate.learning.predicting.run_prediction",
    Job.Kind.TRAIN: "annotate.learning.runs.run_training",
}
CURVES = {"loss": "losses", "held_out": "held_out_losses"}
SECONDS_BETWEEN_WRITES = 0.25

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
                    "Training diverged: its loss is no longer a number. Try another seed.",
                    "训练发散：损失已不再是有效数值。请换一个随机种子再试。",
                )
            self._curves[CURVES[name]].append(round(loss, 4))
        is_due = time.monotonic() - self._written > SECONDS_BETWEEN_WRITES
        if is_due or losses or stage != self._stage or done == total:
            self._stage, self._written = stage, time.monotonic()
            if not self._row.update(stage=stage, done=done, total=total, **self._curves):
                raise Stopped

    def end(self, status: Job.Status, **fields: Any) -> bool:
        finished_at = None if status == Job.Status.QUEUED else timezone.now()
        return bool(self._row.update(status=status, claim=None, finished_at=finished_at, **fields))


def run_job(job_id: int, *, worker: str) -> None:
    claim = uuid.uuid4()
    # Two deliveries of one id race here, and only one finds it queued.
    Job.objects.filter(pk=job_id, status=Job.Status.QUEUED).update(
        status=Job.Status.RUNNING, claim=claim, worker=worker, heartbeat_at=timezone.now()
    )
    job = Job.objects.filter(pk=job_id, claim=claim).first()
    if job is None:
        return
    run = Run(job)
    held_claims.add(claim)
    try:
        report = import_string(HANDLERS[job.kind])(job, run)
    except Stopped:
        if run.end(Job.Status.QUEUED):
            ring(job)
    except WenmaiError as error:
        logger.warning("%s failed: %s", job, error)
        run.end(Job.Status.FAILED, error=error.message)
    except Exception as error:
        logger.exception("%s failed", job)
        run.end(Job.Status.FAILED, error=unexpected(error))
    else:
        logger.info("%s succeeded", job)
        run.end(Job.Status.SUCCEEDED, report=report.to_dict())
    finally:
        held_claims.remove(claim)


def unexpected(error: Exception) -> Message:
    cause = f"{type(error).__name__}: {error}"[:300]
    return Message(
        en=f"An unexpected error occurred ({cause}). The worker's log has the details.",
        zh=f"发生意外错误（{cause}）。详情见后台进程的日志。",
    )
