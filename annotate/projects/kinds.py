"""What a kind of item supplies to the workflow. The workflow treats its JSON as opaque."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from django.utils.module_loading import import_string
from rest_framework.serializers import Serializer

from annotate.formats.files import File, Refusal, Source, open_sources
from annotate.formats.options import AUTOMATIC, Reading
from inference.errors import Message
from inference.progress import Progress

Json = dict[str, Any]
# Each node's or head's labels by its span: {(1, 3): {"relation": "Joint", "nuclearity": "3"}}
Facts = Mapping[tuple[int, ...], Mapping[str, str]]
UNLABELLED = "none"  # in `Facts`, for a label that a corpus does without

KINDS = {
    "articles": "annotate.articles.kind.Articles",
    "judgments": "annotate.judgments.kind.Judgments",
}
KIND_NAMES = tuple(KINDS)


@dataclass(frozen=True, kw_only=True)
class Document:
    """An item on its way in or out, apart from the database."""

    source: str
    stem: str
    title: str  # as lists show it
    size: int
    content: Json
    original: str
    labels: Json | None
    metadata: Json = field(default_factory=dict)
    identity: object = None  # what a duplicate has in common with it, if that is not its content
    note: Message | None = None  # something to know about how it was read


# Each file's name, and its contents in pieces, which must be read before the next file.
Files = Iterator[tuple[str, Iterable[bytes]]]
Writer = Callable[[Iterable[Document]], Files]


class Predicted(NamedTuple):
    result: Json
    scoring: bytes | None = None  # from which a request can predict again, without the model


class Predictor(Protocol):
    def predict(self, contents: Sequence[Json], *, progress: Progress) -> list[Predicted]: ...

    def has_seen(self, content: Json) -> bool:
        """Whether the model was trained on it."""


class Kind(Protocol):
    writers: Mapping[str, Writer]  # by export format
    schemas: Mapping[str, type[Serializer[Any]]]  # "content", "labels", "result", "suggestions"

    def read(self, source: Source) -> Iterator[Document | Refusal]: ...

    def outline(self, document: Document) -> tuple[str, list[str]]:
        """For a preview: what was taken for its heading, and its paragraphs or sentences."""

    def clean(self, content: Json, labels: Any, *, complete: bool) -> Json:
        """The labels as they are stored. Raises WenmaiError, with the reason, if invalid."""

    def agree(self, first: Json, second: Json) -> bool:
        """Whether two people's labels are the same answer."""

    def facts(self, labels: Json) -> Facts:
        """What agreement is measured on."""

    def name_span(self, content: Json, span: tuple[int, ...]) -> str:
        """A key of `facts`, for a person to read."""

    def count_labels(self, labels: Json) -> dict[str, int]:
        """How often each relation or pattern is used."""

    def confidence(self, result: Json) -> float:
        """How sure a prediction is on the whole."""

    def origin(self, document: Document) -> str | None:
        """A name that it shares with the items that a split must keep it with."""

    def start_from(self, content: Json, result: Json | None, *, split_units: bool) -> Json:
        """The labels that a prediction, or the lack of one, gives a person to begin with."""

    def suggest(self, content: Json, labels: Json) -> Json | None:
        """What follows from the labels, if anything, to be shown beside them."""

    def load(self, model: Path) -> Predictor: ...


@cache
def get_kind(name: str) -> Kind:
    kind: Kind = import_string(KINDS[name])()
    return kind


def read_documents(
    kind: Kind, files: Iterable[File | Refusal], reading: Reading = AUTOMATIC
) -> Iterator[Document | Refusal]:
    for source in open_sources(files, reading):
        yield from [source] if isinstance(source, Refusal) else kind.read(source)
