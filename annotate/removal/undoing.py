"""Takes an import back. People's work is kept, unless the lead says otherwise."""

from collections import Counter
from dataclasses import dataclass
from heapq import merge
from itertools import groupby
from typing import Any

from django.db import transaction
from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import (
    Addition,
    Batch,
    Item,
    ItemStatus,
    Prediction,
    TextVersion,
    Upload,
)
from annotate.corpus.signals import corpus_changed
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.learning.weighing import sources_of
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project, require_unarchived
from annotate.removal import files, rows
from annotate.talk.models import Thread
from annotate.work import stepwise
from annotate.work.final_annotation import settle
from annotate.work.models import Annotation, Note, Revision
from inference.errors import Message
from inference.progress import Progress


@dataclass(frozen=True, kw_only=True)
class Undoing:
    """What an import brought, and what has become of it."""

    untouched: int  # texts, which are deleted
    worked_on: int  # texts, which are withdrawn, or deleted with their work
    additions: int  # labels and predictions on earlier texts, which are removed
    built_on: int  # those that stay, since someone has worked from them
    parts: int  # earlier texts that lose the part that it gave them
    protected: int  # and those that lose its protection


def preview(batch: Batch) -> Undoing:
    worked_on = batch.items.filter(_is_worked_on(batch)).count()
    labels = batch.additions.filter(has_labels=True)
    built_on = labels.filter(_is_built_on(batch)).count()
    earlier = batch.project.items.exclude(batch=batch)
    return Undoing(
        untouched=batch.items.count() - worked_on,
        worked_on=worked_on,
        additions=labels.count() - built_on,
        built_on=built_on,
        parts=_parted(batch, earlier).count(),
        protected=_protected(batch, earlier).count(),
    )


def start_undoing(batch: Batch, user: User | None, *, delete_work: bool = False) -> Job:
    require_unarchived(project := batch.project)
    if _attempts(batch).filter(status__in=ACTIVE).exists():
        raise ConflictError(tr("This import is still under way. Wait for it, or cancel it."))
    added_to = batch.additions.order_by("item").values_list("item", flat=True).iterator()
    runs = stepwise.as_runs(
        pk for pk, _ in groupby(merge(stepwise.ids_of(batch.items.all()), added_to))
    )
    with transaction.atomic():
        under_way = stepwise.unfinished().filter(project=locked_project(project), kind=UNDO.name)
        if under_way.filter(params__batch=batch.pk).exists():
            raise ConflictError(tr("This import is being undone already."))
        return stepwise.start(UNDO, project, runs, user, batch=batch.pk, delete_work=delete_work)


def _attempts(batch: Batch) -> QuerySet[Job]:
    """Its job, and those that read the same uploaded files before or after it."""
    jobs = batch.project.jobs
    if not (batch.job and (uploaded := batch.job.params.get("files"))):
        return jobs.filter(pk=batch.job_id or 0)
    return jobs.filter(kind=batch.job.kind, params__files__0__path=uploaded[0]["path"])


def _parted(batch: Batch, items: QuerySet[Item]) -> QuerySet[Item]:
    """Those that are still in the part that it gave them."""
    given = batch.additions.exclude(part="").filter(part=F("item__part"))
    return items.filter(pk__in=given.values("item"))


def _protected(batch: Batch, items: QuerySet[Item]) -> QuerySet[Item]:
    given = batch.additions.filter(protects=True)
    return items.filter(pk__in=given.values("item"), is_protected=True)


def _is_worked_on(batch: Batch) -> Q:
    """Annotated, commented on, corrected, or given labels by a later import."""
    labelled = Addition.objects.filter(item=OuterRef("pk"), has_labels=True)
    return (
        Q(edition__gt=0)
        | Q(Exists(Annotation.objects.filter(item=OuterRef("pk"), author__isnull=False)))
        | Q(Exists(Note.objects.filter(item=OuterRef("pk"))))
        | Q(Exists(Thread.objects.filter(item=OuterRef("pk"))))
        | Q(Exists(labelled.exclude(batch=batch)))
    )


def _is_built_on(batch: Batch) -> Q:
    saved_since = Revision.objects.filter(
        annotation__item=OuterRef("item"),
        annotation__author__isnull=False,
        created_at__gte=batch.created_at,
    )
    source = OuterRef("prediction__model_version")
    started_from = Annotation.objects.filter(
        Q(prediction__model_version=source)
        | Q(prediction__weighings__opinion__model_version=source),
        item=OuterRef("item"),
    )
    return Q(Exists(saved_since), prediction=None) | Q(Exists(started_from))


def _run(job: Job, progress: Progress) -> Report:
    project, number = job.project, job.params["batch"]

    def step(items: QuerySet[Item]) -> Counter[str]:
        if not (batch := project.batches.filter(pk=number).first()):
            return Counter()
        counts = _take_back(batch, items)
        _restore_originals(batch, items)
        _parted(batch, items).update(part="")
        _protected(batch, items).update(is_protected=False)
        imported = items.filter(batch=batch)
        if not job.params["delete_work"]:
            counts["withdrawn"] = imported.filter(_is_worked_on(batch)).update(is_withdrawn=True)
            imported = imported.exclude(_is_worked_on(batch))
        return counts + Counter(deleted=rows.delete_items(project, imported))

    def end(counts: Counter[str]) -> None:
        if batch := project.batches.filter(pk=number).first():
            if batch.job:  # it stays in the history, which tells what became of it
                batch.job.params["is_undone"] = True
                batch.job.save(update_fields=["params"])
            job.params["paths"] = _forget_files(batch)
        rows.purge(project.batches.filter(pk=number))
        predicted = Exists(Prediction.objects.filter(model_version=OuterRef("pk")))
        idle_sources = sources_of(project).filter(~predicted, folder="")
        rows.purge_ids(idle_sources.model, list(idle_sources.values_list("pk", flat=True)))
        log.record(project, job.created_by, "undo_import", describe(number, counts))
        corpus_changed.send(Project, project=project)

    report = rows.work_through(job, progress, step, end)
    files.delete(job.params.get("paths", ()))
    return report


def _forget_files(batch: Batch) -> list[str]:
    """Returns their paths. The reports' notes go too, since they name and quote the files."""
    attempts = Job.objects.filter(pk__in=list(_attempts(batch).values_list("pk", flat=True)))
    attempts = attempts.exclude(status__in=ACTIVE)
    paths = files.paths_of(Upload.objects.none(), attempts)
    files.detach_from(attempts)
    for pk, report in attempts.values_list("pk", "report"):
        if report:
            attempts.filter(pk=pk).update(report=report | {"notes": []})
    return sorted(paths)


def describe(number: int, counts: Counter[str]) -> Message:
    deleted, withdrawn = counts["deleted"], counts["withdrawn"]
    removed, kept = counts["removed"], counts["kept"]
    return tr(
        "Undid import {number}. Texts deleted: {deleted}; withdrawn: {withdrawn}. Labels and "
        "predictions removed from earlier texts: {removed}; kept: {kept}.",
        number=number,
        deleted=deleted,
        withdrawn=withdrawn,
        removed=removed,
        kept=kept,
    )


def _take_back(batch: Batch, items: QuerySet[Item]) -> Counter[str]:
    """The labels and predictions that the import added to these items."""
    additions = batch.additions.filter(item__in=items, has_labels=True)
    count = additions.count()
    going = list(additions.exclude(_is_built_on(batch)).values_list("item", "prediction"))
    labelled = [item for item, prediction in going if not prediction]
    # A correction of the text copies an opinion to the next edition.
    imported = Prediction.objects.filter(
        pk__in=[prediction for _, prediction in going if prediction],
        item=OuterRef("item"),
        model_version=OuterRef("model_version"),
        edition__lte=OuterRef("edition"),
    )
    opinions = Prediction.objects.filter(Exists(imported), item__in=items)
    predictions = list(opinions.values_list("pk", flat=True))
    drafts = Prediction.objects.filter(weighings__opinion__in=predictions)
    predictions += drafts.values_list("pk", flat=True)
    if labelled:
        items.filter(pk__in=labelled).update(final=None, settled_by="", label_counts={})
        rows.purge(Annotation.objects.filter(item__in=labelled, author=None))
    for item in items.filter(prediction__in=predictions).only("edition"):
        earlier = item.predictions.filter(edition=item.edition).exclude(pk__in=predictions)
        latest = earlier.order_by("pk").last()
        confidence = batch.project.get_kind().confidence(latest.result) if latest else None
        items.filter(pk=item.pk).update(prediction=latest, confidence=confidence)
    rows.purge_ids(Prediction, predictions)
    _update_statuses(items.filter(pk__in=[item for item, _ in going]))
    return Counter(removed=len(going), kept=count - len(going))


def _restore_originals(batch: Batch, items: QuerySet[Item]) -> None:
    """Put back each `original` that the import replaced, in earlier editions too."""
    replacing = batch.additions.filter(item__in=items, replaces_original=True).order_by("-pk")
    for pk, original in replacing.values_list("item", "earlier_original"):
        for table in (items.filter(pk=pk), TextVersion.objects.filter(item=pk)):
            table.update(original=Case(When(edition=0, then=Value(original)), default=Value("")))


def _update_statuses(items: QuerySet[Item]) -> None:
    unstarted = items.filter(annotations=None)
    unstarted.filter(prediction=None).update(status=ItemStatus.NEW)
    unstarted.exclude(prediction=None).update(status=ItemStatus.PREDICTED)
    for item in items.exclude(pk__in=unstarted):
        settle(item)


UNDO = register(JobType(name="undo_import", queue="files", run=_run, must_finish=True))


def batches_of(project: Project) -> QuerySet[Batch]:
    """The latest first."""
    items, additions = (one.objects.filter(batch=OuterRef("pk")) for one in (Item, Addition))
    return (
        project.batches.select_related("created_by")
        .annotate(
            item_count=_count(items),
            addition_count=_count(additions),
            first_source=Coalesce(_first(items, "source"), _first(additions, "item__source")),
        )
        .order_by("-pk")
    )


def _count(rows: QuerySet[Any]) -> Coalesce:
    return Coalesce(Subquery(rows.values("batch").annotate(n=Count("pk")).values("n")), 0)


def _first(rows: QuerySet[Any], field: str) -> Subquery:
    return Subquery(rows.order_by("pk").values(field)[:1])
