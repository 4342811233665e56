"""Clears what outlasts the rows of a deleted text: caches, kept answers and free space."""

import json
from collections.abc import Iterator
from posixpath import basename

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from annotate.accounts.models import Receipt
from annotate.jobs.models import Job
from annotate.messages import tr
from annotate.removal import files, free_space
from annotate.search.words import forget_deleted
from inference.progress import Progress

# A receipt has no language, so its answer is in both.
ANSWER_CLEARED = "{en} / {zh}".format_map(tr("This was done already."))
# An empty file for each clearing that `clear_late_files` has yet to repeat. It outlasts a project.
PENDING = "removals"


def clear(job: Job, progress: Progress) -> None:
    """Once the rows are gone, and outside any transaction."""
    progress("clean", 0, 0)
    for path in _derived_files(job.project_id):
        files.delete([path])
        progress("clean", 0, 0)
    default_storage.save(f"{PENDING}/{job.project_id}-{job.pk}", ContentFile(b""))
    if not job.params.get("is_rewritten"):
        # Deleting them would let a repeated request make its thing twice.
        answered = Receipt.objects.exclude(status=None)
        answered.update(status=409, body=json.dumps({"detail": ANSWER_CLEARED}))
        forget_deleted()
        free_space.rewrite_database()
        job.params["is_rewritten"] = True
        # Not by claim: the rewrite blocked heartbeats, so the job may have been requeued.
        Job.objects.filter(pk=job.pk).update(params=job.params)
    free_space.empty_write_ahead_log()


def clear_late_files() -> None:
    """Delete encodings and checkpoints that a job stored after a removal had stopped it."""
    for path in list(files.written(files.under(PENDING), before=files.settled())):
        project = int(basename(path).partition("-")[0])
        until = default_storage.get_modified_time(path) + files.SETTLES_IN
        files.delete([*files.written(_derived_files(project), before=until), path])


def _derived_files(project: int) -> Iterator[str]:
    # An encoding is named by a digest of its text and its encoder's settings, which may be any.
    yield from files.under("encodings")
    yield from files.under(f"checkpoints/{project}")
    # A language model's answer about one text may quote another, which it had as an example.
    yield from files.under(f"answers/{project}")
    yield from files.under("answers/commands")
