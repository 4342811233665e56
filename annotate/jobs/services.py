"""Starting, stopping and restarting jobs."""

import logging
from functools import partial
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.utils import timezone

from annotate.config.api import ConflictError
from annotate.config.celery import app
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.types import JobType, get_job_type
from annotate.messages import tr

TASK = "wenmai.run_job"

logger = logging.getLogger(__name__)


def enqueue(
    job_type: JobType,
    project_id: int,
    *,
    params: dict[str, Any] | None = None,
    user: AbstractBaseUser | None = None,
    retries: Job | None = None,
) -> Job:
    job = Job.objects.create(
        project_id=project_id,
        kind=job_type.name,
        params=params or {},
        created_by_id=user.pk if user else None,
        retries=retries,
    )
    ring(job)
    return job


def ring(job: Job) -> None:
    """Tell a worker about the job, once it is committed. Ringing twice is harmless."""
    transaction.on_commit(partial(_send, job))


def _send(job: Job) -> None:
    try:
        app.send_task(TASK, args=[job.pk], queue=get_job_type(job.kind).queue, ignore_result=True)
    except Exception as error:  # whatever the broker's fault, the sweep will ring again
        logger.warning("%s: the broker cannot be reached (%s)", job, error)


def cancel(job: Job) -> None:
    """A running job stops at its next report of progress."""
    if job.status in ACTIVE and get_job_type(job.kind).must_finish:
        raise ConflictError(tr("This job cannot be cancelled: it would be left half done."))
    Job.objects.filter(pk=job.pk, status__in=ACTIVE).update(
        status=Job.Status.CANCELLED, claim=None, finished_at=timezone.now()
    )
    job.refresh_from_db()


@transaction.atomic
def retry(job: Job, *, user: AbstractBaseUser) -> Job:
    if job.status not in (Job.Status.FAILED, Job.Status.CANCELLED):
        raise ConflictError(tr("Only a failed or cancelled job can be tried again."))
    job = Job.objects.select_for_update(no_key=True).get(pk=job.pk)  # against a second click
    if Job.objects.filter(retries=job).exists():
        raise ConflictError(tr("This job has been tried again already."))
    job_type = get_job_type(job.kind)
    params = job_type.retry_params(job)
    return enqueue(job_type, job.project_id, params=params, user=user, retries=job)
