"""Pre-annotation. It adds predictions, and never touches an annotation."""

import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.db.models import Case, F, Q, QuerySet, Value, When
from django.dispatch import Signal, receiver

from annotate.config.api import is_outage
from annotate.corpus.models import Item, ItemStatus, Prediction, StoredScoring
from annotate.corpus.selectors import in_chunks
from annotate.corpus.signals import corpus_changed
from annotate.jobs import services as jobs
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.report import Report
from annotate.jobs.runner import run_job, unexpected
from annotate.jobs.types import JobType, register
from annotate.learning import failures
from annotate.learning.models import AwaitedItem, ModelVersion
from annotate.learning.storage import local_copy
from annotate.learning.weighing import local_predictions, unweighed, weigh
from annotate.projects.kinds import get_kind
from annotate.projects.models import Project
from annotate.projects.rules import Predicted, Predictor
from annotate.work.selectors import STARTED
from annotate.work.signals import item_opened
from inference.errors import ModelError, SchemeError, WenmaiError
from inference.grouping import runs_within
from inference.progress import Progress, Stage

# Characters in a batch: enough to sort by length, and few enough to take only seconds.
BATCH_SIZE = 12_000
LABELLING = "label"  # the type of job that a request waits for, which is run between two batches

# These would fail on every item, so they fail the job.
MODEL_FAULTS = (ModelError, SchemeError, OSError)

logger = logging.getLogger(__name__)
predictions_made = Signal()  # project; the local model has nothing left to do


def pending_items(project: Project) -> QuerySet[Item]:
    """Unfinished items without a prediction, and unstarted ones with an outdated one.

    An item without passages has nothing to predict.
    """
    is_old = Q(prediction__model_version__is_active=False) | unweighed(project)
    return project.items.in_corpus().filter(
        Q(prediction=None) | (is_old & ~STARTED), ~failures.GIVEN_UP, final=None, size__gt=0
    )


@receiver(corpus_changed)
def request_predictions(project: Project, **_: Any) -> None:
    """Queue pre-annotation, unless a job is queued already: it finds its items when it starts."""
    is_queued = project.jobs.filter(kind=PREDICT.name, status=Job.Status.QUEUED).exists()
    has_model = project.model_versions.filter(is_active=True).exists()
    if not (has_model and pending_items(project).exists()):
        predictions_made.send(Project, project=project)
    elif not is_queued:
        jobs.enqueue(PREDICT, project.pk)


@receiver(item_opened)
def prioritise(item: Item, **_: Any) -> None:
    """Put an item that someone is looking at ahead of all bulk work, of whichever project."""
    if (
        not (item.prediction_id or item.final_id or item.is_blind or item.is_withdrawn)
        and item.size
        and item.project.jobs.filter(kind=PREDICT.name, status__in=ACTIVE).exists()
        and not item.failures.exists()
    ):
        AwaitedItem.objects.get_or_create(item=item)


def run_prediction(job: Job, progress: Progress) -> Report:
    if not (version := _active_version(job.project)):
        return Report()
    still_active = ModelVersion.objects.filter(pk=version.pk, is_active=True)
    pending = pending_items(job.project)
    done, total, report = 0, pending.count(), Report()
    progress("predict", 0, total)
    for item in _suspects(job):
        if predict_out_of_turn(job, item, progress) and item.project_id == job.project_id:
            done += 1
        progress("predict", done, max(done, total))
    report.counts["predicted"] = done
    for batch in in_batches(in_chunks(pending)):
        _serve_awaited(job, progress)
        if not still_active.exists():
            break  # activating the other version queued a job of its own
        report.counts["predicted"] += _predict(job, batch, version, progress)
        done += len(batch)
        progress("predict", done, max(done, total))
    for source, reason in failures.of_version(version):
        report.add(source, "failed", reason)
    predictions_made.send(Project, project=job.project)
    return report


def _active_version(project: Project) -> ModelVersion | None:
    return project.model_versions.filter(is_active=True).first()


def in_batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    return runs_within(BATCH_SIZE, items, lambda item: len(str(item.content)))


def only_downloads(progress: Progress) -> Progress:
    """For a model that works on one batch: its own counts would hide the job's."""

    def report(stage: Stage, done: int, total: int, **losses: float) -> None:
        if stage == "download":
            progress(stage, done, total)

    return report


def _suspects(job: Job) -> Iterator[Item]:
    """The items that a crashed worker held, singly. One that crashes it again is given up."""
    suspects = list(Item.objects.filter(pk__in=job.in_hand).order_by("pk"))
    if len(suspects) == 1 and job.crashes > 1:
        failures.give_up(suspects[0])
        # If the next dies too, no item caused this, and the job fails.
        suspects = list(pending_items(job.project).order_by("pk")[:1])
    yield from suspects
    if suspects:
        Job.objects.filter(pk=job.pk, claim=job.claim).update(crashes=0)


def _serve_awaited(job: Job, progress: Progress) -> None:
    asked = Job.objects.filter(kind=LABELLING, status=Job.Status.QUEUED).order_by("pk")
    for pk in asked.values_list("pk", flat=True):
        run_job(pk, worker=job.worker)
    for awaited in AwaitedItem.objects.select_related("item__project").order_by("pk"):
        if awaited.delete()[0]:  # workers race for the row
            predict_out_of_turn(job, awaited.item, progress)


def predict_out_of_turn(job: Job, item: Item, progress: Progress) -> int:
    with suppress(*MODEL_FAULTS):  # the item's own job will meet it, and report it
        if not item.is_withdrawn and (version := _active_version(item.project)):
            return _predict(job, [item], version, progress)
    return 0


def _predict(job: Job, items: list[Item], version: ModelVersion, progress: Progress) -> int:
    """Returns how many got a prediction."""
    Job.objects.filter(pk=job.pk, claim=job.claim).update(in_hand=[item.pk for item in items])
    try:
        made = Prediction.objects.filter(
            item__in=items, model_version=version, edition=F("item__edition"), base=None
        )
        known = {item: Predicted(result) for item, result in made.values_list("item", "result")}
        if fresh := {item.pk: item.content for item in items if item.pk not in known}:
            model = predictor_of(version)
            answers = model.predict(list(fresh.values()), progress=only_downloads(progress))
            known.update(zip(fresh, answers, strict=True))
        return sum(_store(item, version, known[item.pk]) for item in items)
    except Exception as error:
        if is_outage(error) or isinstance(error, MODEL_FAULTS):
            raise
        if len(items) > 1:
            return sum(_predict(job, [item], version, progress) for item in items)
        logger.exception("Model version %s failed on item %s", version.pk, items[0].pk)
        with transaction.atomic():
            if _lock_unchanged(items[0]):
                reason = error.message if isinstance(error, WenmaiError) else unexpected(error)
                failures.count(items[0], version, reason)
        return 0


def _lock_unchanged(item: Item) -> bool:
    """False if it has been erased, withdrawn or corrected. A correction queues its own job."""
    now = Item.objects.in_corpus().filter(pk=item.pk, edition=item.edition)
    return bool(now.select_for_update(no_key=True).values_list("pk"))


@transaction.atomic
def _store(item: Item, version: ModelVersion, predicted: Predicted) -> bool:
    if not _lock_unchanged(item):
        return False
    prediction, is_new = item.predictions.get_or_create(
        model_version=version,
        edition=item.edition,
        base=None,
        defaults={"result": predicted.result, "scheme_version": version.project.scheme_version},
    )
    if is_new and predicted.scoring:
        StoredScoring.objects.create(prediction=prediction, data=predicted.scoring)
    draft_again(item)
    return True


def predictor_of(version: ModelVersion) -> Predictor:
    project = version.project
    return _load(project.kind, json.dumps([project.scheme, project.options]), version.folder)


def draft_again(item: Item) -> None:
    """From the active version's prediction and the opinions, if that is due. The item is locked."""
    due = pending_items(item.project).filter(pk=item.pk)
    local = local_predictions(item).filter(model_version__is_active=True).first()
    if local and due.exists():
        draft = weigh(item, local)
        due.update(
            prediction=draft,
            confidence=item.project.get_kind().confidence(draft.result),
            status=Case(
                When(status=ItemStatus.NEW, then=Value(ItemStatus.PREDICTED)), default="status"
            ),
        )


@lru_cache(maxsize=4)
def _load(kind: str, scheme_and_options: str, stored: str) -> Predictor:
    with local_copy(stored) as folder:
        return get_kind(kind, *json.loads(scheme_and_options)).models.load(folder)


PREDICT = register(
    JobType(name="predict", queue="predict", run=run_prediction, is_shown_to_all=True)
)
