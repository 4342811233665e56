"""Fits each source's trust on the project's finished work, and scores it beside the local model."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver

from annotate.corpus.models import Item, Prediction
from annotate.corpus.selectors import finished_items
from annotate.corpus.signals import corpus_changed
from annotate.jobs import services as jobs
from annotate.jobs.models import Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.learning.heldout import never_learned
from annotate.learning.models import ModelVersion
from annotate.learning.predicting import predict_out_of_turn, request_predictions
from annotate.learning.seen import has_learned
from annotate.learning.versions import active_version
from annotate.learning.weighing import local_predictions, opinions_in, sources_of
from annotate.projects.agreement import measure, tally_labels
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.projects.opinions import Opinion
from annotate.work.signals import item_settled
from inference.progress import Progress
from inference.trust import fit_trust

MAX_TEXTS = 300  # the latest


def _judged(source: ModelVersion) -> QuerySet[Prediction]:
    """Its opinions on finished texts."""
    finished = finished_items(source.project).values("pk")
    return opinions_in(source.project).filter(model_version=source, item__in=finished)


@receiver(item_settled)
def fit_after_save(item: Item, **_: Any) -> None:
    if item.final:
        transaction.on_commit(lambda: request_fit(item.project, is_patient=True), robust=True)


@receiver(corpus_changed)
def request_fit(project: Project, *, is_patient: bool = False, **_: Any) -> None:
    """A new trust drafts all unstarted texts again, so saves wait until there is a quarter more."""

    def is_due(source: ModelVersion) -> bool:
        before: int = source.scores.get("finished", 0)
        return abs(_judged(source).count() - before) >= (max(3, before // 4) if is_patient else 1)

    queued = project.jobs.filter(kind=FIT.name, status=Job.Status.QUEUED)
    if any(map(is_due, sources_of(project))) and not queued.exists():
        jobs.enqueue(FIT, project.pk)


def _run(job: Job, progress: Progress) -> Report:
    held_out = never_learned(job.project)
    for source in sources_of(job.project):
        judged = list(_judged(source).order_by("-item__final").values_list("pk", "item"))
        rows = [pk for pk, item in judged if item not in held_out][:MAX_TEXTS]
        trust, scores = _fit(list(_compared(job, rows, progress)))
        scores |= {"finished": len(judged)}
        sources_of(job.project).filter(pk=source.pk).update(trust=trust, scores=scores)
    request_predictions(job.project)
    return Report()


def _compared(job: Job, opinions: list[int], progress: Progress) -> Iterator[Json]:
    """For each text: how the opinion fared and, where it is fair, the local model."""
    project, kind = job.project, job.project.get_kind()
    for done, pk in enumerate(opinions):
        progress("evaluate", done, len(opinions))
        opinion = Prediction.objects.select_related("item__final").get(pk=pk)
        item, theirs = opinion.item, opinion.result_in(project)
        if not (item.final and item.final.edition == opinion.edition):
            continue
        right = item.final.labels_in(project)
        found: Json = {"source": tally_labels(kind, kind.start_from(item.content, theirs), right)}
        if kind.opinions and (local := fair_prediction(job, item, progress)):
            ours, given = local.as_local(project), Opinion("", theirs, {})
            found["local"] = tally_labels(kind, kind.start_from(item.content, ours.result), right)
            found["evidence"] = kind.opinions.evidence(item.content, ours, given, right)
        yield found


def fair_prediction(job: Job, item: Item, progress: Progress) -> Prediction | None:
    """The local model's latest from before it learned the text, after which it would look right."""
    made = local_predictions(item).exclude(model_version__folder="").select_related("model_version")

    def latest() -> Prediction | None:
        return next(
            (p for p in made.order_by("-pk") if not has_learned(p.model_version, item)), None
        )

    found, active = latest(), active_version(job.project)
    if found or not active or has_learned(active, item):
        return found
    predict_out_of_turn(job, item, progress)
    return latest()


def _fit(texts: list[Json]) -> tuple[Json, Json]:
    """Both are scored on the same texts, or the source alone if the model has learned them all."""
    fair = [text for text in texts if "local" in text]
    scores = {
        "texts": len(fair or texts),
        "learned": len(texts) - len(fair),
        "source_scores": measure(text["source"] for text in fair or texts).scores,
        "local_scores": measure(text["local"] for text in fair).scores,
    }
    return fit_trust(text["evidence"] for text in fair), scores


FIT = register(JobType(name="trust", queue="predict", run=_run))
