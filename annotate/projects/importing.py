"""Files in, items stored."""

import hashlib
import json
import uuid
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from annotate.accounts.models import User
from annotate.formats.files import File, Refusal
from annotate.jobs import services as jobs
from annotate.jobs.models import Job
from annotate.jobs.report import Report
from annotate.learning.predicting import request_predictions
from annotate.projects.annotating import save_revision
from annotate.projects.kinds import Document
from annotate.projects.models import Item, Project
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
    project: Project, files: Iterable[File | Refusal], *, gold: bool
) -> Iterator[Outcome]:
    """Store each document as it is read. With `gold`, its labels count as finished work."""
    try:
        for document in project.rules.read(files):
            if isinstance(document, Refusal):
                yield Outcome(document.source, "refused", document.error.message)
            else:
                yield _store(project, document, gold=gold)
    finally:
        request_predictions(project)


@transaction.atomic
def _store(project: Project, document: Document, *, gold: bool) -> Outcome:
    item, is_new = Item.objects.get_or_create(
        project=project,
        digest=hashlib.sha256(json.dumps(document.content, sort_keys=True).encode()).hexdigest(),
        defaults={
            field: getattr(document, field)
            for field in ("source", "stem", "title", "size", "content", "original")
        },
    )
    if gold and document.labels is not None and item.final_id is None:
        save_revision(item, None, base=0, request_id="import", labels=document.labels, submit=True)
        if is_new:
            return Outcome(document.source, "imported")
        item.original = document.original or item.original
        item.save(update_fields=["original"])
        return Outcome(document.source, "imported", LABELS_ADDED)
    if is_new:
        return Outcome(document.source, "imported", NO_LABELS if gold else None)
    note = Message(
        en=f"It is a duplicate of {item.source}, and was not stored again.",
        zh=f"与 {item.source} 重复，未再次导入。",
    )
    return Outcome(document.source, "duplicate", note)


def start_import(
    project: Project, uploads: Sequence["UploadedFile[bytes]"], *, gold: bool, user: User
) -> Job:
    folder = f"uploads/{uuid.uuid4()}"
    files = [
        {"name": upload.name, "path": default_storage.save(f"{folder}/{number}", upload)}
        for number, upload in enumerate(uploads)
    ]
    return jobs.enqueue(project, Job.Kind.IMPORT, params={"files": files, "gold": gold}, user=user)


def run_import(job: Job, progress: Progress) -> Report:
    files = [
        File(file["name"], partial(default_storage.open, file["path"]))
        for file in job.params["files"]
    ]
    report = Report()
    outcomes = import_files(job.project, files, gold=job.params["gold"])
    for done, outcome in enumerate(outcomes, 1):
        report.add(*outcome)
        progress("import", done, 0)  # how many documents the files hold is unknown until the end
    return report
