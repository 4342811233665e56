"""Jobs that go through many items in short transactions, so that people's saves get in between.

The job's row holds the items that are left, and changes in the transaction that deals with some.
So no item is dealt with twice or passed by, and a job that was accepted always runs to its end.
"""

import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotate.accounts.models import User
from annotate.corpus.models import Item
from annotate.jobs import services as jobs
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.report import Report
from annotate.jobs.runner import Run, Stopped
from annotate.jobs.types import JobType, get_job_type, job_type_names
from annotate.projects.models import Project
from inference.progress import Progress, Stage, silent

AT_ONCE = 200  # items in one transaction
# SQLite has no line of writers: one that waits only looks now and then whether the lock is free.
REST = 0.5  # of the time that a transaction took

Runs = list[list[int]]  # of consecutive ids, each as its first and last
Step = Callable[[QuerySet[Item]], Counter[str]]


def ids_of(items: QuerySet[Item]) -> Iterator[int]:
    return items.order_by("pk").values_list("pk", flat=True).iterator()


def as_runs(ids: Iterable[int]) -> Runs:
    runs: Runs = []
    for pk in ids:
        if runs and runs[-1][1] == pk - 1:
            runs[-1][1] = pk
        else:
            runs.append([pk, pk])
    return runs


def count(runs: Runs) -> int:
    return sum(last - first + 1 for first, last in runs)


def take(runs: Runs, size: int) -> tuple[list[int], Runs]:
    """The first so many ids, and the rest."""
    ids: list[int] = []
    for at, (first, last) in enumerate(runs):
        stop = first + size - len(ids)
        ids.extend(range(first, min(stop, last + 1)))
        if stop <= last:
            return ids, [[stop, last], *runs[at + 1 :]]
    return ids, []


def lock(ids: list[int]) -> QuerySet[Item]:
    items = Item.objects.filter(pk__in=ids)
    list(items.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    return items


def start(job_type: JobType, project: Project, runs: Runs, user: User | None, **params: Any) -> Job:
    params |= {"left": runs, "total": count(runs), "counts": {}}
    return jobs.enqueue(job_type, project.pk, params=params, user=user)


def work_through(
    job: Job,
    progress: Progress,
    stage: Stage,
    step: Step,
    end: Callable[[Counter[str]], None],
    *,
    transact: Callable[[], AbstractContextManager[None]] = transaction.atomic,
    at_once: int | None = None,
) -> Report:
    """`end` gets the sum of the steps' counts, in the transaction of the last step.

    What either of them puts in the job's parameters is saved with its work.
    """
    params, report = job.params, Report()
    report.counts.update(params["counts"])
    while "left" in params:
        progress(stage, params["total"] - count(params["left"]), params["total"])
        with transact():
            began = time.monotonic()
            ids, params["left"] = take(params["left"], at_once or AT_ONCE)
            report.counts.update(step(lock(ids)))
            params["counts"] = dict(report.counts)
            if not params["left"]:
                del params["left"]
                end(report.counts)
            save_params(job)
        if "left" in params and connection.vendor == "sqlite":
            time.sleep(REST * (time.monotonic() - began))
    progress(stage, params["total"], params["total"])
    return report


def save_params(job: Job) -> None:
    """If another process has taken the job over, the transaction must not stand."""
    claimed = Job.objects.filter(pk=job.pk, claim=job.claim)
    if not claimed.update(params=job.params, heartbeat_at=timezone.now()):
        raise Stopped


def run_here(job: Job, progress: Progress = silent) -> Counter[str]:
    """Do the job in this process. If that is cut off, a worker goes on from where it was."""
    row = Job.objects.filter(pk=job.pk)
    while row.filter(status__in=ACTIVE).update(
        status=Job.Status.RUNNING, claim=(claim := uuid.uuid4()), heartbeat_at=timezone.now()
    ):
        with suppress(Stopped, Job.DoesNotExist):
            _run_claimed(row.get(claim=claim), progress)
    report = row.values_list("report", flat=True).first()
    return Counter(report["counts"] if report else {})


def _run_claimed(job: Job, progress: Progress) -> None:
    run = Run(job)

    def tell_both(stage: Stage, done: int, total: int, **losses: float) -> None:
        run(stage, done, total)
        progress(stage, done, total)

    try:
        report = get_job_type(job.kind).run(job, tell_both)
    except BaseException:
        run.hand_back()
        raise
    run.end(Job.Status.SUCCEEDED, report=report.to_dict())


def unfinished() -> QuerySet[Job]:
    kinds = [name for name in job_type_names() if get_job_type(name).must_finish]
    stopped = (*ACTIVE, Job.Status.FAILED)
    return Job.objects.filter(kind__in=kinds, status__in=stopped, retried_by=None).order_by("pk")


def resume(failed: QuerySet[Job]) -> None:
    for job in failed.filter(status=Job.Status.FAILED):
        row = Job.objects.filter(pk=job.pk, status=Job.Status.FAILED)
        if row.update(status=Job.Status.QUEUED, crashes=0, error=None, finished_at=None):
            jobs.ring(job)


def finish_earlier(project: Project, progress: Progress) -> None:
    """For commands, since there may be no worker to finish what an earlier one began."""
    earlier = unfinished().filter(project=project)
    resume(earlier)
    for job in earlier:
        run_here(job, progress)
