"""Deletes uploaded files once nothing needs them."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from annotate.corpus.uploads import KEPT_FOR, discard_abandoned
from annotate.jobs.models import Job
from annotate.removal import files

KEPT_FOR_RETRY = timedelta(days=7)
KEPT_WITH_NAMES = timedelta(minutes=10)  # if an import with pseudonyms failed or was cancelled


def clean_up() -> None:
    """Rows are updated first, so an error leaves only files, which the next run deletes."""
    discard_abandoned()
    now = timezone.now()
    is_done = Q(status=Job.Status.SUCCEEDED) | Q(retried_by__isnull=False)
    is_old = Q(is_done, finished_at__lt=now - KEPT_FOR) | Q(finished_at__lt=now - KEPT_FOR_RETRY)
    is_old |= Q(params__has_key="pseudonyms", finished_at__lt=now - KEPT_WITH_NAMES)
    files.detach_from(files.ended_imports().filter(is_old))
    files.delete(files.unclaimed_uploads())
