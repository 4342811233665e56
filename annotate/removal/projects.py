"""Deletes a project, with all that it holds but its log."""

from collections import Counter

from django.db import transaction
from django.db.models import QuerySet

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import Item, Upload
from annotate.jobs.models import Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.learning.models import ModelVersion
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.models import Event, Member, Project
from annotate.projects.selectors import locked_project
from annotate.removal import files, rows, traces
from annotate.removal.erasing import ERASE, require_confirmed
from annotate.removal.locking import alone
from annotate.work import stepwise
from inference.progress import Progress


def start_deletion(project: Project, user: User | None, *, confirm: str) -> Job:
    """From now until it is gone, the project is archived. Asking again gives the same job."""
    require_confirmed(project, confirm)
    runs = stepwise.as_runs(stepwise.ids_of(project.items.all()))
    with transaction.atomic():
        under_way = stepwise.unfinished().filter(project=locked_project(project), kind=DELETE.name)
        if job := under_way.first():
            return job
        if stepwise.unfinished().filter(project=project, kind=ERASE.name).exists():
            raise ConflictError(tr("An erasure has to finish first."))
        Project.objects.filter(pk=project.pk).update(is_archived=True)
        rows.stop(project.jobs.all())
        return stepwise.start(DELETE, project, runs, user)


def _run(job: Job, progress: Progress) -> Report:
    project, name = job.project, job.project.name

    def step(items: QuerySet[Item]) -> Counter[str]:
        rows.stop(project.jobs.exclude(pk=job.pk))
        return Counter(deleted=rows.purge_ids(Item, list(items.values_list("pk", flat=True))))

    report = rows.work_through(job, progress, step, end=lambda _: None)
    files.delete(_files_of(project))  # while the rows that name them are there for another try
    _empty(job)
    traces.clear(job, progress)
    count = report.counts["deleted"]
    deleted = tr("Deleted the project “{name}”. Texts: {count}.", name=name, count=count)
    with alone():
        stepwise.save_params(job)
        log.record(project, job.created_by, "delete", deleted)
        rows.purge_ids(Project, [project.pk])
    return report


@alone()
def _empty(job: Job) -> None:
    """Delete all but the members, the log and this job, which may fail and need a retry."""
    stepwise.save_params(job)
    row = Project.objects.filter(pk=job.project_id)
    rows.purge_dependents(row, sparing=(Event, Member, Job))
    rows.purge(job.project.jobs.exclude(pk=job.pk))
    row.update(scheme={}, scheme_version=0, openers=[], closers=[])


def _files_of(project: Project) -> list[str]:
    """Projects share a model's folder, as they do the starter's."""
    shared = ModelVersion.objects.exclude(project=project).values("folder")
    unshared = project.model_versions.exclude(folder="").exclude(folder__in=shared)
    folders = unshared.values_list("folder", flat=True)
    return [
        *files.paths_of(Upload.objects.filter(project=project), project.jobs.all()),
        *(release.path for release in project.releases.all()),
        *files.nameless_exports(project),
        *(path for folder in folders for path in files.under(folder)),
    ]


DELETE = register(JobType(name="delete_project", queue="files", run=_run, must_finish=True))
