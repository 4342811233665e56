"""How an upload would be read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from annotate.corpus import adoption
from annotate.corpus.arrivals import with_phrases
from annotate.corpus.digests import digest_of, items_by_digest
from annotate.corpus.models import Upload
from annotate.corpus.near_duplicates import AT_ONCE, Index, hashes_of, names_of, sketch_missing
from annotate.corpus.omissions import piece_of
from annotate.corpus.pseudonyms import with_pseudonyms
from annotate.corpus.uploads import stored_files
from annotate.formats.files import Refusal, Source, open_sources
from annotate.formats.options import Reading
from annotate.formats.pseudonyms.replacing import Replacement, Wishes
from annotate.messages import tr
from annotate.projects.documents import Document, Json, Sheet
from annotate.projects.kinds import Kind, set_up
from annotate.projects.models import Project
from annotate.projects.pseudonyms import Tally, tally
from inference.errors import Message

# How much is read. Past either limit, only the beginnings of the first files are.
READ_DOCUMENTS, READ_CHARACTERS = 1000, 1_000_000
SLOWER = 10  # with pseudonyms, each character counts as this many
SKETCHED_ITEMS = 2000  # of an earlier release, in one request; the import does the rest
# How much is shown at once.
PREVIEWED_FILES = 50
PREVIEWED_DOCUMENTS = 5  # of each file
PREVIEWED_LINES = 30  # of each document
PREVIEWED_LENGTH = 300  # of each line
PREVIEWED_PIECES = 100  # of what is left out of each document

AFTER_ALL_ITEMS = 2**63  # in the index, the files' documents are numbered from here


@dataclass
class DocumentPreview:
    document: Document
    heading: str
    all_lines: list[str]
    duplicate: Message | None = None
    likeness: Message | None = None

    @property
    def lines(self) -> list[str]:
        return [
            line if len(line) <= PREVIEWED_LENGTH else line[:PREVIEWED_LENGTH] + "…"
            for line in self.all_lines[:PREVIEWED_LINES]
        ]

    @property
    def size(self) -> int:
        return len(self.all_lines)

    @property
    def part(self) -> str | None:
        return self.document.part or None

    @property
    def is_labelled(self) -> bool:
        return self.document.labels is not None

    @property
    def left_out(self) -> list[Json]:
        return [piece_of(one) for one in self.document.left_out[:PREVIEWED_PIECES]]

    @property
    def left_out_count(self) -> int:
        return len(self.document.left_out)

    @property
    def sheet(self) -> Sheet | None:
        return self.document.sheet

    @property
    def is_unsure(self) -> bool:
        return bool(self.document.warnings or self.document.note or self.likeness)


@dataclass
class FilePreview:
    name: str
    encoding: str | None = None
    columns: list[str] = field(default_factory=list)
    text_column: str | None = None
    read: list[DocumentPreview] = field(default_factory=list)
    refused: list[Message] = field(default_factory=list)
    is_read_whole: bool = True
    documents: list[DocumentPreview] = field(default_factory=list)  # those that are shown

    @property
    def refusals(self) -> list[Message]:
        return self.refused[:PREVIEWED_DOCUMENTS]

    @property
    def counts(self) -> dict[str, int]:
        return {
            "read": len(self.read),
            "refused": len(self.refused),
            "unsure": sum(one.is_unsure for one in self.read),
            "duplicate": sum(one.duplicate is not None for one in self.read),
            "labelled": sum(one.is_labelled for one in self.read),
        }

    @property
    def has_more(self) -> bool:
        is_all_shown = self.documents == self.read and self.refusals == self.refused
        return not (self.is_read_whole and is_all_shown)


@dataclass(frozen=True)
class Preview:
    files: list[FilePreview]
    has_more: bool
    has_passages: bool
    replaced: list[Tally]  # in all that was read
    adoption: Message | None  # how the project would change for them


def preview(
    upload: Upload,
    reading: Reading,
    *,
    pseudonyms: Wishes | None = None,
    file: int = 0,
    skip: int = 0,
) -> Preview:
    """By the same readers as the import. Refusals come first, and then what needs a look.

    Documents are shown for the files from number `file` on, and that one's after `skip`.
    """
    project = upload.project
    stored = stored_files(upload.files)
    setup = adoption.planned_setup(project, stored, reading)
    kind = set_up(project.get_kind(), setup)
    sources = open_sources(stored, with_phrases(project, reading), kind.files.twins)
    reader = _Reader(project, kind, pseudonyms if kind.pseudonyms else None)
    files = list(reader.files(sources))
    _find_twins(project, [one for each in files for one in each.read])
    files.sort(key=lambda one: (not one.refused, not one.counts["unsure"]))
    for at, one in enumerate(files[file : file + PREVIEWED_FILES]):
        one.read.sort(key=lambda document: not document.is_unsure)
        one.documents = one.read[0 if at else skip :][:PREVIEWED_DOCUMENTS]
    return Preview(
        files,
        has_more=any(sources),
        has_passages=kind.files.has_passages,
        replaced=tally(reader.replaced),
        adoption=setup.description if setup else None,
    )


class _Reader:
    def __init__(self, project: Project, kind: Kind, wishes: Wishes | None) -> None:
        self._kind, self._documents, self._characters = kind, 0, 0
        self._project, self._wishes = project, wishes
        self.replaced: list[Replacement] = []

    @property
    def _is_spent(self) -> bool:
        return self._documents >= READ_DOCUMENTS or self._characters >= READ_CHARACTERS

    def files(self, sources: Iterator[Source | Refusal]) -> Iterator[FilePreview]:
        for count, source in enumerate(sources, 1):
            if isinstance(source, Refusal):
                yield FilePreview(source.source, refused=[source.error.message])
            else:
                yield self._file(source)
            is_enough = count >= PREVIEWED_FILES or self._characters > 5 * READ_CHARACTERS
            if self._is_spent and is_enough:
                return

    def _file(self, source: Source) -> FilePreview:
        file = FilePreview(source.name)
        read = self._kind.files.read(source)
        for one in with_pseudonyms(self._project, read, self._wishes, self.replaced.extend):
            is_sequel = isinstance(one, Document) and one.is_sequel
            is_begun = len(file.read) + len(file.refused) >= PREVIEWED_DOCUMENTS
            if self._is_spent and is_begun and not is_sequel:
                file.is_read_whole = False
                break
            self._documents += 1
            if isinstance(one, Refusal):
                file.refused.append(one.error.message)
                continue
            self._characters += len(self._kind.files.wording(one)) * (SLOWER if self._wishes else 1)
            heading, lines = self._kind.files.outline(one)
            if is_sequel:
                file.read[-1].all_lines += lines
            else:
                file.read.append(DocumentPreview(one, heading, list(lines)))
        file.encoding, file.columns = source.encoding, source.columns
        file.text_column = source.find_text_column(source.columns)
        return file


def _find_twins(project: Project, previews: Sequence[DocumentPreview]) -> None:
    sketch_missing(project, at_most=SKETCHED_ITEMS)
    kind, digests = project.get_kind(), [digest_of(one.document) for one in previews]
    hashes = [hashes_of(project, kind, one.document) for one in previews]
    index, numbers = Index(hashes), dict[str, int]()
    for at in range(0, len(digests), AT_ONCE):
        numbers |= items_by_digest(project, digests[at : at + AT_ONCE])
    names, twins = dict[int, str](), []
    for number, (one, digest, text) in enumerate(
        zip(previews, digests, hashes, strict=True), AFTER_ALL_ITEMS
    ):
        twins.append(None if digest in numbers else index.closest(text))
        if numbers.setdefault(digest, number) == number:
            index.add(number, text)
            names[number] = one.document.source
    met = {*numbers.values(), *(twin.number for twin in twins if twin)}
    names |= names_of(met - names.keys())
    for at, (one, digest, twin) in enumerate(zip(previews, digests, twins, strict=True)):
        if twin:
            one.likeness = twin.message(names[twin.number])
        elif numbers[digest] != AFTER_ALL_ITEMS + at:
            name = names[numbers[digest]]
            one.duplicate = tr(
                "It is a duplicate of {name}, and will not be stored again.", name=name
            )
