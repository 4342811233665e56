"""Files in, items stored."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Literal, NamedTuple

from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import Item, Upload
from annotate.corpus.signals import corpus_changed, items_added, labels_imported
from annotate.corpus.uploads import stored_files
from annotate.formats.files import File, Refusal
from annotate.formats.options import AUTOMATIC, Reading
from annotate.jobs import services as jobs
from annotate.jobs.models import Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.projects.documents import Document
from annotate.projects.kinds import read_documents
from annotate.projects.models import Project
from inference.errors import Message
from inference.progress import Progress

NO_LABELS = Message(
    en="It holds no labels, so it went in as work to do.", zh="文件不含标注，已作为待标注内容导入。"
)
LABELS_ADDED = Message(
    en="Its text was here already; its labels were added.", zh="文本已存在，已为其补充标注。"
)


class Outcome(NamedTuple):
    source: str
    status: Literal["imported", "duplicate", "refused"]
    note: Message | None = None


def import_files(
    project: Project,
    files: Iterable[File | Refusal],
    *,
    gold: bool,
    reading: Reading = AUTOMATIC,
    job: Job | None = None,
) -> Iterator[Outcome]:
    """Store each document as it is read. With `gold`, its labels count as finished work."""
    try:
        for place, document in enumerate(read_documents(project.rules, files, reading)):
            if isinstance(document, Refusal):
                yield Outcome(document.source, "refused", document.error.message)
            else:
                yield _store(
                    project, document, gold=gold, arrival=f"{job.pk}:{place}" if job else ""
                )
    finally:
        corpus_changed.send(Project, project=project)


@transaction.atomic
def _store(project: Project, document: Document, *, gold: bool, arrival: str) -> Outcome:
    identity = json.dumps(document.identity or document.content, sort_keys=True)
    item, is_new = Item.objects.get_or_create(
        project=project,
        digest=hashlib.sha256(identity.encode()).hexdigest(),
        defaults={
            field: getattr(document, field)
            for field in ("source", "stem", "title", "size", "content", "original", "metadata")
        }
        | {"arrival": arrival},
    )
    has_labels = gold and document.labels is not None
    remark = None if has_labels else document.note or (NO_LABELS if gold else None)
    if not is_new and arrival and item.arrival == arrival:
        return Outcome(document.source, "imported", remark)
    if has_labels and (is_new or _takes_labels(item)):
        labels_imported.send(Item, item=item, labels=document.labels)
        if is_new:
            return Outcome(document.source, "imported")
        item.original, item.arrival = document.original or item.original, arrival
        item.save(update_fields=["original", "arrival"])
        return Outcome(document.source, "imported", LABELS_ADDED)
    if is_new:
        items_added.send(Item, project=project, items=Item.objects.filter(pk=item.pk))
        return Outcome(document.source, "imported", remark)
    note = Message(
        en=f"It is a duplicate of {item.source}, and was not stored again.",
        zh=f"与 {item.source} 重复，未再次导入。",
    )
    return Outcome(document.source, "duplicate", note)


def _takes_labels(item: Item) -> bool:
    return not (item.edition or item.annotations.exclude(submitted_at=None).exists())


@transaction.atomic
def start_import(upload: Upload, *, gold: bool, reading: Reading, user: User) -> Job:
    """The job takes the upload's files over, so a second click finds nothing to import."""
    if not Upload.objects.filter(pk=upload.pk).delete()[0]:
        raise ConflictError("These files are being imported already.", "这些文件已在导入。")
    params = {"files": upload.files, "gold": gold, "reading": asdict(reading)}
    return jobs.enqueue(IMPORT, upload.project_id, params=params, user=user)


def run_import(job: Job, progress: Progress) -> Report:
    files = stored_files(job.params["files"])
    reading = Reading.from_dict(job.params.get("reading", {}))
    report = Report()
    outcomes = import_files(job.project, files, gold=job.params["gold"], reading=reading, job=job)
    for done, outcome in enumerate(outcomes, 1):
        report.add(*outcome)
        progress("import", done, 0)  # how many documents the files hold is unknown until the end
    return report


IMPORT = register(JobType(name="import", queue="files", run=run_import))
