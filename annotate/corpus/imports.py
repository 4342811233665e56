"""Files in, items stored."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial

from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus import uploads
from annotate.corpus.adoption import adopt
from annotate.corpus.arrivals import (
    Arrival,
    Choices,
    LabelUse,
    in_groups,
    with_choices,
    with_phrases,
)
from annotate.corpus.models import Upload
from annotate.corpus.near_duplicates import sketch_missing
from annotate.corpus.overlaps import overlaps
from annotate.corpus.pseudonyms import with_pseudonyms
from annotate.corpus.remarks import Losses, Outcome
from annotate.corpus.signals import corpus_changed
from annotate.corpus.storing import Import
from annotate.corpus.uploads import stored_files
from annotate.formats.files import File, Refusal
from annotate.formats.options import AUTOMATIC, Reading
from annotate.formats.pseudonyms.replacing import Wishes
from annotate.jobs import services as jobs
from annotate.jobs.models import Job
from annotate.jobs.report import Report
from annotate.jobs.runner import Stopped
from annotate.jobs.types import JobType, register
from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.kinds import read_documents
from annotate.projects.models import Project
from annotate.projects.selectors import require_unarchived
from inference.errors import WenmaiError
from inference.messages import joined
from inference.progress import Progress

UNUSED_LABELS = tr(
    "The labels in these files were not imported. To add them, import the files again, and take "
    "their labels as finished work or as predictions."
)


def import_files(
    project: Project,
    files: Iterable[File | Refusal],
    *,
    gold: bool,
    protect: bool = False,
    predictions: str = "",
    reading: Reading = AUTOMATIC,
    choices: Choices | None = None,
    pseudonyms: Wishes | None = None,
    job: Job | None = None,
) -> Iterator[Outcome]:
    """Store the documents a group at a time. `LabelUse` explains what becomes of their labels."""
    use = LabelUse(gold=gold, protect=protect, predictions=predictions)
    require_unarchived(project)
    sketch_missing(project)
    run = Import(project, use, job)
    documents = with_choices(read_documents(project.get_kind(), files, reading), choices or {})
    documents = with_pseudonyms(project, documents, pseudonyms, are_opinions=bool(predictions))
    try:
        for group in in_groups(project, documents, use, job.pk if job else None):
            stored = iter(run.store([one for one in group if isinstance(one, Arrival)]))
            for one in group:
                if isinstance(one, Refusal):
                    yield Outcome(one.source, "refused", one.error.message)
                else:
                    yield next(stored)
        yield from overlaps(project, run.parted())
    finally:
        corpus_changed.send(Project, project=project)


class ImportReport(Report):
    """Counts each document's outcome, and the texts with a warning, a twin or an omission."""

    def __init__(self) -> None:
        super().__init__()
        self.losses = Losses()

    def take(self, outcome: Outcome) -> None:
        self.add(outcome.source, outcome.status, outcome.note)
        if outcome.likeness:
            self.add(outcome.source, "similar", outcome.likeness)
        if outcome.warnings:
            self.add(outcome.source, "warning", joined(*outcome.warnings))
        if outcome.lost_text:
            self.counts["left_out"] += 1
        self.losses.add(outcome.left_out)
        if outcome.has_unused_labels:
            self.counts["unused_labels"] += 1

    def sum_up(self) -> None:
        if self.counts["unused_labels"]:
            self.note("", "unused_labels", UNUSED_LABELS)
        for line in self.losses.lines():
            self.note("", "left_out", line)


@transaction.atomic
def start_import(
    upload: Upload,
    use: LabelUse,
    *,
    reading: Reading,
    choices: Choices,
    user: User,
    pseudonyms: Wishes | None = None,
) -> Job:
    """The job takes the upload's files over, so a second click finds nothing to import."""
    if not Upload.objects.filter(pk=upload.pk).delete()[0]:
        raise ConflictError(tr("These files are being imported already."))
    # The job keeps a copy of the phrases, so that a second run reads as the first did.
    reading = with_phrases(upload.project, reading)
    options: Json = {"reading": asdict(reading), "choices": choices}
    if pseudonyms and upload.project.get_kind().pseudonyms:
        aside = uploads.set_aside("options", options | {"wishes": asdict(pseudonyms)})
        params: Json = {"files": [*upload.files, aside], "pseudonyms": True}
        params["file_count"] = sum("holds" not in file for file in upload.files)
    else:
        params = {"files": uploads.named(upload.files), **options}
        transaction.on_commit(partial(uploads.delete, [f for f in upload.files if "holds" in f]))
    return jobs.enqueue(IMPORT, upload.project_id, params=params | asdict(use), user=user)


def run_import(job: Job, progress: Progress) -> Report:
    """With pseudonyms, it ends by deleting its files. A run after that has only the counts."""
    if not job.params.get("pseudonyms"):
        return _import(job, job.params, progress)
    row = Job.objects.filter(pk=job.pk, claim=job.claim)
    if "report" not in job.params:
        options = uploads.read_aside(job.params["files"], "options")
        job.params["report"] = _import(job, job.params | options, progress).to_dict()
        if not row.update(params=job.params):
            raise Stopped
    uploads.delete(job.params["files"])
    report = Report()
    report.counts.update(job.params["report"]["counts"])
    report.notes = job.params["report"]["notes"]
    # The notes would outlive an erasure here.
    row.update(params=job.params | {"files": [], "report": job.params["report"] | {"notes": []}})
    return report


def _import(job: Job, params: Json, progress: Progress) -> Report:
    report = ImportReport()
    files, reading = stored_files(params["files"]), Reading.from_dict(params.get("reading", {}))
    if adopted := adopt(job.project, files, reading, by=job.created_by):
        report.note("", "adopted", adopted)
    outcomes = import_files(
        job.project,
        files,
        gold=params["gold"],
        protect=params.get("protect", False),
        predictions=params.get("predictions", ""),
        reading=reading,
        choices=params.get("choices"),
        pseudonyms=Wishes(**params["wishes"]) if "wishes" in params else None,
        job=job,
    )
    for done, outcome in enumerate(outcomes, 1):
        report.take(outcome)
        progress("import", done, 0)  # how many documents the files hold is unknown until the end
    report.sum_up()
    return report


def _retry_params(job: Job) -> Json:
    params: Json = job.params
    if not params["files"]:
        raise WenmaiError(tr("Its files are no longer kept. Upload them again."))
    return params


IMPORT = register(JobType(name="import", queue="files", run=run_import, retry_params=_retry_params))
