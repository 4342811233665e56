"""An item on its way in or out, apart from the database."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from annotate.formats.left_out import LeftOut
from annotate.formats.pseudonyms.replacing import Replacement
from inference.errors import Message

Json = dict[str, Any]
Spans = Sequence[tuple[int, int]]  # of code points, half-open, in order and apart


@dataclass(frozen=True)
class Section:
    start: int
    name: Message


@dataclass(frozen=True, kw_only=True)
class Sheet(ABC):
    """A whole text, of which only the chosen passages are annotated."""

    text: str
    sections: Sequence[Section]
    passages: Spans
    unchosen: Sequence[LeftOut]
    replacements: Sequence[Replacement] = ()  # what its documents have in place of its own words

    @property
    def key(self) -> str:
        """Identifies the text in a person's choice of sentences, whichever file it is in."""
        return hashlib.sha256(self.text.encode()).hexdigest()[:32]

    @abstractmethod
    def sentences(self) -> Spans:
        """Of all its text, chosen or not."""

    @abstractmethod
    def recut(self, sentences: Spans) -> list["Document"]:
        """Its documents, with a person's sentences. Raises WenmaiError if they do not fit."""


@dataclass(frozen=True, kw_only=True)
class Document:
    source: str
    stem: str
    title: str  # as lists show it
    size: int
    content: Json
    original: str
    labels: Json | None
    is_unfinished: bool = False  # its labels are a beginning
    metadata: Json = field(default_factory=dict)
    identity: object = None  # what a duplicate has in common with it, if that is not its content
    note: Message | None = None  # something to know about how it was read
    part: str = ""  # “train”, “dev” or “test”, if it came in one
    warnings: Sequence[Message] = ()  # its reader's doubts
    left_out: Sequence[LeftOut] = ()  # what is in its file, and not in its content
    # A long text is several documents in a row. The first has the sheet for all of them.
    sheet: Sheet | None = None
    is_sequel: bool = False


class Excerpt(bytes):
    """A piece of a file, which tells of these documents and of no others.

    A labels-only export locks it with their texts. One without documents is open to all.
    """

    documents: Sequence[Document]

    def __new__(cls, data: bytes, *documents: Document) -> "Excerpt":
        excerpt = super().__new__(cls, data)
        excerpt.documents = documents
        return excerpt


# Each file's name, and its contents in pieces, which must be read before the next file.
Files = Iterator[tuple[str, Iterable[bytes]]]
Writer = Callable[[Iterable[Document]], Files]
