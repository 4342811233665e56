"""Erases texts for good, with every copy that the database or the file storage holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.imports import IMPORT
from annotate.corpus.models import Item, Prediction, TextVersion, Upload
from annotate.corpus.pieces import with_pieces
from annotate.corpus.signals import corpus_changed
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.releases.services import delete_release
from annotate.removal import files, free_space, rows, traces
from annotate.removal.usage import Zips, models_taught
from annotate.talk.models import Remark
from annotate.work import bulk_log, item_list, stepwise
from annotate.work.models import Annotation, Note
from inference.errors import WenmaiError
from inference.messages import joined
from inference.progress import Progress

ERASED = tr("Erased for good.")
CLEARED = tr("The details were cleared when a text was erased.")
TITLES_SHOWN = 5


@dataclass(frozen=True, kw_only=True)
class Erasure:
    """What would go."""

    items: int
    titles: list[str]  # of the first few
    earlier_texts: int
    annotations: int
    notes: int
    predictions: int
    uploads: int  # files, of any text of the project
    releases: list[str]
    stopped_jobs: int
    models: list[int]  # which stay
    copies_elsewhere: int  # in other projects, which stay
    rewrites_database: bool


def select(project: Project, wanted: Json, ids: Sequence[int] | None) -> QuerySet[Item]:
    """An item brings the other pieces of its long text with it, which a filter may not match."""
    return with_pieces(project, item_list.selected(project, wanted, ids))


def preview(project: Project, items: QuerySet[Item]) -> Erasure:
    ids, others = items.values("pk"), Project.objects.exclude(pk=project.pk)
    uploads = files.paths_of(Upload.objects.filter(project=project), project.jobs.all())
    twins = Item.objects.filter(project__in=others, digest__in=items.values("digest"))
    return Erasure(
        items=items.count(),
        titles=list(items.values_list("title", flat=True)[:TITLES_SHOWN]),
        earlier_texts=TextVersion.objects.filter(item__in=ids).count(),
        annotations=Annotation.objects.filter(item__in=ids).count(),
        notes=Note.objects.filter(item__in=ids).count()
        + Remark.objects.filter(thread__item__in=ids).count(),
        predictions=Prediction.objects.filter(item__in=ids).count(),
        uploads=len(uploads) + len(files.nameless_exports(project)),
        releases=[release.name for release in Zips(project).releases_holding(items)],
        stopped_jobs=_readers(project).count(),
        models=models_taught(project, items),
        copies_elsewhere=twins.count(),
        rewrites_database=free_space.is_sqlite(),
    )


def start_erasure(
    project: Project,
    items: QuerySet[Item],
    user: User | None,
    *,
    confirm: str,
    count: int | None = None,
) -> Job:
    """`count` is how many the person was told of. An archived project does not refuse it."""
    require_confirmed(project, confirm)
    runs = stepwise.as_runs(stepwise.ids_of(items))
    if not runs:
        raise WenmaiError(tr("No text matches."))
    if count not in (None, now := stepwise.count(runs)):
        raise ConflictError(
            tr(
                "Nothing was erased: the selection has changed from {count} texts to {now}.",
                count=count,
                now=now,
            )
        )
    if project.jobs.filter(kind=IMPORT.name, status__in=ACTIVE).exists():
        raise ConflictError(
            tr(
                "An import is under way, and its files may hold the text. Wait for it, or cancel "
                "it."
            )
        )
    named = stepwise.take(runs, bulk_log.MAX_NAMED + 1)[0]
    return stepwise.start(ERASE, project, runs, user, named=named, paths=[])


def _readers(project: Project) -> QuerySet[Job]:
    """Active jobs that may have read the texts, and could store copies of them."""
    active = project.jobs.filter(status__in=ACTIVE).exclude(kind=IMPORT.name)
    return active.exclude(pk__in=stepwise.unfinished())


def _run(job: Job, progress: Progress) -> Report:
    project, zips = job.project, Zips(job.project)

    def step(items: QuerySet[Item]) -> Counter[str]:
        rows.stop(_readers(project))
        for release in zips.releases_holding(items):
            job.params["paths"].append(release.path)
            delete_release(release, job.created_by)
        job.params["paths"] = sorted({*job.params["paths"], *zips.orphans_holding(items)})
        return Counter(erased=rows.delete_items(project, items))

    def end(counts: Counter[str]) -> None:
        job.params["paths"] += _clear_records(job)
        texts = bulk_log.name_texts(counts["erased"], job.params["named"])
        log.record(project, job.created_by, "erase", joined(ERASED, texts))

    zips.read_ahead()
    report = rows.work_through(job, progress, step, end)
    progress("clean", 0, 0)
    files.delete([*job.params["paths"], *files.nameless_exports(project)])
    files.delete(files.unclaimed_uploads())
    traces.clear(job, progress)
    if not project.is_archived:
        corpus_changed.send(Project, project=project)  # pre-annotation goes on
    return report


def _clear_records(job: Job) -> list[str]:
    """Returns the uploaded files. Any of them may hold the text, as a duplicate or a bad line."""
    project = job.project
    uploads = Upload.objects.filter(project=project, created_at__lte=job.created_at)
    imports = files.ended_imports().filter(project=project)
    paths = files.paths_of(uploads, imports)
    uploads.delete()
    files.detach_from(imports)
    others = project.jobs.exclude(pk=job.pk)
    others.exclude(error=None).update(error=CLEARED)
    for pk in list(others.filter(report__notes__0__isnull=False).values_list("pk", flat=True)):
        counts = others.values_list("report__counts", flat=True).get(pk=pk)
        others.filter(pk=pk).update(report={"counts": counts, "notes": []})
    return sorted(paths)


ERASE = register(JobType(name="erase", queue="files", run=_run, must_finish=True))


def require_confirmed(project: Project, typed: str) -> None:
    if typed.strip() != (name := project.name.strip()):
        raise WenmaiError(
            tr("Nothing was deleted. To confirm, give the project’s name: {name}", name=name)
        )
