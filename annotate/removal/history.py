"""A project's imports as one list. One from the page has a job, one that stored texts a batch."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from annotate.corpus.imports import IMPORT
from annotate.corpus.models import Batch
from annotate.jobs.models import Job
from annotate.projects.models import Project
from annotate.removal.undoing import batches_of

Key = tuple[datetime, int | None, int | None]  # when it began, its job and its batch
RECORD_NUMBER = re.compile(r":\d+$")


@dataclass(frozen=True)
class PastImport:
    job: Job | None
    batch: Batch | None
    origin: Job | Batch

    @property
    def files(self) -> list[dict[str, str]]:
        files = self.job.params.get("files", []) if self.job else []
        return [one for one in files if "name" in one]

    @property
    def file_count(self) -> int:
        """An import with pseudonyms has only this of its files."""
        return int(self.job.params.get("file_count", len(self.files))) if self.job else 0

    @property
    def name(self) -> str:
        """A job's files are deleted after a while, but the texts keep their sources."""
        if self.files:
            return self.files[0]["name"]
        return RECORD_NUMBER.sub("", getattr(self.batch, "first_source", None) or "")

    @property
    def is_undone(self) -> bool:
        return bool(self.job and self.job.params.get("is_undone"))


def keys_of(project: Project) -> QuerySet[Any]:
    """The latest first. An attempt that stored nothing is replaced by its retry."""
    jobs = project.jobs.filter(kind=IMPORT.name).exclude(retried_by__isnull=False, batch=None)
    by_command = project.batches.filter(job=None).values_list("created_at", "job", "pk")
    return jobs.values_list("created_at", "pk", "batch").union(by_command).order_by("-created_at")


def imports_at(project: Project, keys: Sequence[Key]) -> Iterator[PastImport]:
    jobs = project.jobs.select_related("created_by", "retried_by").in_bulk([key[1] for key in keys])
    batches = batches_of(project).in_bulk([key[2] for key in keys])
    for _, job_id, batch_id in keys:
        job, batch = jobs.get(job_id), batches.get(batch_id)
        if origin := job or batch:  # it may have been undone meanwhile
            yield PastImport(job, batch, origin)
