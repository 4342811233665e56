"""Pre-annotation. It adds predictions, and never touches an annotation."""

import logging
from functools import lru_cache

from django.db import transaction
from django.db.models import Case, Q, QuerySet, Value, When

from annotate.jobs import services as jobs
from annotate.jobs.models import Job
from annotate.jobs.report import Report
from annotate.jobs.runner import unexpected
from annotate.learning.models import ModelVersion, StoredScoring
from annotate.learning.storage import local_copy
from annotate.projects.kinds import Predicted, Predictor, get_kind
from annotate.projects.models import Item, ItemStatus, Project
from annotate.projects.selectors import STARTED, in_chunks, locked
from inference.errors import ModelError
from inference.progress import Progress

logger = logging.getLogger(__name__)


def pending_items(project: Project) -> QuerySet[Item]:
    """Unfinished items without a prediction, and unstarted ones with an outdated one."""
    outdated = Q(prediction__model_version__is_active=False) & ~STARTED
    return project.items.filter(Q(prediction=None) | outdated, final=None)


def request_predictions(project: Project) -> None:
    """A job finds its items when it starts, so one that is still queued will do."""
    is_queued = project.jobs.filter(kind=Job.Kind.PREDICT, status=Job.Status.QUEUED).exists()
    if not is_queued and pending_items(project).exists():
        jobs.enqueue(project, Job.Kind.PREDICT)


def run_prediction(job: Job, progress: Progress) -> Report:
    version = job.project.model_versions.get(is_active=True)
    still_active = ModelVersion.objects.filter(pk=version.pk, is_active=True)
    pending = pending_items(job.project)
    total = pending.count()
    report = Report()
    progress("predict", 0, total)
    predict = _load(job.project.kind, version.folder)
    for done, item in enumerate(in_chunks(pending), 1):
        if not still_active.exists():
            break  # activating the other version queued a job of its own
        try:
            earlier = item.predictions.filter(model_version=version).first()
            predicted = (
                Predicted(earlier.result) if earlier else predict(item.content, progress=progress)
            )
            _store(item, version, predicted)
        except (ModelError, OSError):
            raise  # no other item would fare better
        except Exception as error:
            logger.exception("%s: item %s failed", job, item.pk)
            report.add(item.source, "failed", unexpected(error))
        else:
            report.add(item.source, "predicted")
        progress("predict", done, max(done, total))
    return report


@transaction.atomic
def _store(item: Item, version: ModelVersion, predicted: Predicted) -> None:
    if locked(item).edition != item.edition:
        return  # the change of its paragraphs queued a job of its own
    prediction, is_new = item.predictions.get_or_create(
        model_version=version, defaults={"result": predicted.result}
    )
    if is_new and predicted.scoring:
        StoredScoring.objects.create(prediction=prediction, data=predicted.scoring)
    pending_items(version.project).filter(pk=item.pk).update(
        prediction=prediction,
        confidence=version.project.rules.confidence(prediction.result),
        status=Case(
            When(status=ItemStatus.NEW, then=Value(ItemStatus.PREDICTED)), default="status"
        ),
    )


@lru_cache(maxsize=4)
def _load(kind: str, stored: str) -> Predictor:
    with local_copy(stored) as folder:
        return get_kind(kind).load(folder)
