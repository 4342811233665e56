"""A model version's labels for texts that are not in the corpus, and do not enter it.

A job's row takes the texts to a worker and the labels back. The request waits, and deletes it.
"""

import threading
from collections.abc import Sequence
from datetime import timedelta
from io import BytesIO
from time import sleep
from typing import Any

from django.utils import timezone

from annotate.formats.files import File, Source
from annotate.formats.options import ReadOptions
from annotate.formats.record import Record
from annotate.jobs import services as jobs
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.recovery import served_queues
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.learning.models import ModelVersion
from annotate.learning.predicting import LABELLING, MODEL_FAULTS, only_downloads, predictor_of
from annotate.learning.versions import require_files
from annotate.messages import tr
from annotate.projects.documents import Json
from inference.errors import WenmaiError
from inference.progress import Progress

MAX_TEXTS = 100
MAX_CHARACTERS = 20_000
WAIT = timedelta(seconds=60)
SECONDS_BETWEEN_LOOKS = 0.1
# A request waits in one of a web process's four threads, and annotators need the others.
_threads = threading.BoundedSemaphore(2)


class BusyError(WenmaiError):
    """Too many such requests are waiting."""


class NoAnswerError(WenmaiError):
    """No worker gave the labels. The texts are not at fault."""


def label(version: ModelVersion, texts: Sequence[str], **options: Any) -> list[Json]:
    """`options` are those of `ReadOptions`."""
    require_files(version)
    if (count := sum(map(len, texts))) > MAX_CHARACTERS:
        raise WenmaiError(
            tr(
                "The texts have {count:,} characters; the limit is {limit:,}. Send them in parts.",
                count=count,
                limit=MAX_CHARACTERS,
            )
        )
    if LABEL.queue not in served_queues():
        raise NoAnswerError(tr("No worker for pre-annotation is running."))
    if not _threads.acquire(blocking=False):
        raise BusyError(tr("Other requests for labels are under way. Send one at a time."))
    try:
        params = {"version": version.pk, "texts": texts, "options": options}
        row = Job.objects.filter(pk=jobs.enqueue(LABEL, version.project_id, params=params).pk)
        deadline = timezone.now() + WAIT
        try:
            while row.filter(status__in=ACTIVE).exists() and timezone.now() < deadline:
                sleep(SECONDS_BETWEEN_LOOKS)
            return _results(row.first())
        finally:
            row.delete()  # which stops its worker too
    finally:
        _threads.release()


def _results(job: Job | None) -> list[Json]:
    if job and "results" in job.params:
        return list(job.params["results"])
    if job and "refusal" in job.params:
        raise WenmaiError(job.params["refusal"])
    if job and job.error:
        raise NoAnswerError(job.error)
    seconds = WAIT.seconds
    raise NoAnswerError(
        tr("No worker answered within {seconds} seconds. Try again later.", seconds=seconds)
    )


def run_labelling(job: Job, progress: Progress) -> Report:
    if "texts" in job.params:  # or else its worker died after it had answered
        answer = _answer(ModelVersion.objects.get(pk=job.params["version"]), job.params, progress)
        Job.objects.filter(pk=job.pk, claim=job.claim).update(params=answer)
    return Report()


def _answer(version: ModelVersion, params: Json, progress: Progress) -> Json:
    model, results = predictor_of(version), list[Json]()
    source = Source(File("request", BytesIO), ReadOptions(**params["options"]))
    for number, text in enumerate(params["texts"], 1):
        progress("predict", number - 1, len(params["texts"]))
        try:
            record = Record(source, {"text": text}, str(number))
            results.append(model.label(record, progress=only_downloads(progress)))
        except MODEL_FAULTS:
            raise
        except WenmaiError as error:
            return {"refusal": error.at(tr("Text {number}", number=number)).message}
    return {"results": results}


def delete_abandoned() -> None:
    """The rows of requests whose web process died."""
    Job.objects.filter(kind=LABEL.name, created_at__lt=timezone.now() - 2 * WAIT).delete()


LABEL = register(JobType(name=LABELLING, queue="predict", run=run_labelling))
