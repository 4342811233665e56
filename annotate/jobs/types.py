"""The types of job. The package that does the work registers its own."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from annotate.jobs.models import Job
from annotate.jobs.report import Report
from inference.progress import Progress


@dataclass(frozen=True, kw_only=True)
class JobType:
    name: str
    queue: str  # one of QUEUE_NAMES
    run: Callable[[Job, Progress], Report]
    # The parameters for another try of a job. It raises WenmaiError if there cannot be one.
    retry_params: Callable[[Job], dict[str, Any]] = attrgetter("params")
    is_shown_to_all: bool = False  # and not to admins alone
    must_finish: bool = False  # stopping would leave it half done, so it cannot be cancelled


_registry: dict[str, JobType] = {}


def register(job_type: JobType) -> JobType:
    _registry[job_type.name] = job_type
    return job_type


def get_job_type(name: str) -> JobType:
    return _registry[name]


def job_type_names() -> list[str]:
    return list(_registry)
