"""What is done by the clock: the sweep for lost jobs, and deleting what has expired."""

import time
from contextlib import AbstractContextManager
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from annotate.jobs.heartbeat import beating, do_each
from annotate.jobs.models import Worker
from annotate.jobs.recovery import sweep
from annotate.learning import labelling
from annotate.removal import traces, uploads
from annotate.work import stepwise

SECONDS_BETWEEN_TIDYING = 3600
SILENT_WORKERS_SHOWN_FOR = timedelta(days=1)


def scheduling() -> AbstractContextManager[None]:
    """Several schedulers may run at once."""
    due = time.monotonic()

    def tick() -> None:
        nonlocal due
        do_each(sweep, labelling.delete_abandoned)
        if time.monotonic() >= due:
            due = time.monotonic() + SECONDS_BETWEEN_TIDYING
            tidy()

    return beating([], then=tick)


def tidy() -> None:
    now = timezone.now()
    do_each(
        Session.objects.filter(expire_date__lt=now).delete,
        Worker.objects.filter(heartbeat_at__lt=now - SILENT_WORKERS_SHOWN_FOR).delete,
        lambda: stepwise.resume(stepwise.unfinished()),
        uploads.clean_up,
        traces.clear_late_files,
    )
