"""How an upload would be read."""

from dataclasses import dataclass, field
from itertools import islice

from annotate.corpus.models import Upload
from annotate.corpus.uploads import stored_files
from annotate.formats.files import Refusal, Source, open_sources
from annotate.formats.options import Reading
from annotate.projects.documents import Document
from annotate.projects.kinds import Kind
from inference.errors import Message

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
