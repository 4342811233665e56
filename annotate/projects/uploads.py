"""Files that wait to be imported, and a preview of how they would be read."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from itertools import islice

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from annotate.formats.files import File, Refusal, Source, open_sources
from annotate.formats.options import Reading
from annotate.projects.kinds import Document, Kind
from annotate.projects.models import Project, Upload
from inference.errors import Message

KEPT_FOR = timedelta(days=1)
PREVIEWED_FILES = 50
PREVIEWED_DOCUMENTS = 5  # of each file
PREVIEWED_LINES = 30  # of each document
PREVIEWED_LENGTH = 300  # of each line


@dataclass(frozen=True)
class DocumentPreview:
    source: str
    heading: str
    lines: list[str]
    size: int
    is_labelled: bool
    note: Message | None


@dataclass
class FilePreview:
    name: str
    encoding: str | None = None
    columns: list[str] = field(default_factory=list)
    text_column: str | None = None
    documents: list[DocumentPreview] = field(default_factory=list)
    refusals: list[Message] = field(default_factory=list)
    has_more: bool = False


@dataclass(frozen=True)
class Preview:
    files: list[FilePreview]
    has_more: bool


def store_upload(project: Project, uploads: Sequence["UploadedFile[bytes]"]) -> Upload:
    folder = f"uploads/{uuid.uuid4()}"
    files = [
        {"name": upload.name, "path": default_storage.save(f"{folder}/{number}", upload)}
        for number, upload in enumerate(uploads)
    ]
    return Upload.objects.create(project=project, files=files)


def discard(upload: Upload) -> None:
    # If an import took the row first, the files are that job's.
    if Upload.objects.filter(pk=upload.pk).delete()[0]:
        for file in upload.files:
            default_storage.delete(file["path"])


def discard_abandoned() -> None:
    for abandoned in Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR):
        discard(abandoned)


def stored_files(files: list[dict[str, str]]) -> list[File]:
    return [File(file["name"], partial(default_storage.open, file["path"])) for file in files]


def preview(upload: Upload, reading: Reading) -> Preview:
    """The beginning of each of the first files, by the same readers as the import."""
    sources = open_sources(stored_files(upload.files), reading)
    files = [_file(upload.project.rules, source) for source in islice(sources, PREVIEWED_FILES)]
    return Preview(files, has_more=any(sources))


def _file(kind: Kind, source: Source | Refusal) -> FilePreview:
    if isinstance(source, Refusal):
        return FilePreview(source.source, refusals=[source.error.message])
    documents = kind.read(source)
    first = list(islice(documents, PREVIEWED_DOCUMENTS))
    return FilePreview(
        name=source.name,
        encoding=source.encoding,
        columns=source.columns,
        text_column=source.find_text_column(source.columns),
        documents=[_document(kind, one) for one in first if isinstance(one, Document)],
        refusals=[one.error.message for one in first if isinstance(one, Refusal)],
        has_more=any(documents),
    )


def _document(kind: Kind, document: Document) -> DocumentPreview:
    heading, lines = kind.outline(document)
    shown = [
        line if len(line) <= PREVIEWED_LENGTH else line[:PREVIEWED_LENGTH] + "…"
        for line in lines[:PREVIEWED_LINES]
    ]
    is_labelled = document.labels is not None
    return DocumentPreview(document.source, heading, shown, len(lines), is_labelled, document.note)
