"""What a kind of item supplies to the workflow. The workflow treats its JSON as opaque."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from django.utils.module_loading import import_string
from rest_framework.serializers import Serializer

from annotate.formats.files import File, Refusal
from inference.progress import Progress

Json = dict[str, Any]

KINDS = {"articles": "annotate.articles.kind.Articles"}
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


Writer = Callable[[Iterable[Document]], Iterator[tuple[str, bytes]]]  # to file names and contents


class Predictor(Protocol):
    def __call__(self, content: Json, *, progress: Progress) -> Json: ...


class Kind(Protocol):
    writers: Mapping[str, Writer]  # by export format
    schemas: Mapping[str, type[Serializer[Any]]]  # "content", "labels", "suggestions", "result"

    def read(self, files: Iterable[File | Refusal]) -> Iterator[Document | Refusal]: ...

    def clean(self, content: Json, labels: Any, *, complete: bool) -> Json:
        """The labels as they are stored. Raises WenmaiError, with the reason, if invalid."""

    def agree(self, first: Json, second: Json) -> bool:
        """Whether two people's labels are the same answer."""

    def start_from(self, content: Json, result: Json | None) -> Json:
        """The labels that a prediction, or the lack of one, gives a person to begin with."""

    def suggest(self, content: Json, labels: Json) -> Json:
        """What follows from the labels, to be shown beside them."""

    def load(self, model: Path) -> Predictor: ...

    def retrain(
        self, parent: Path, documents: Sequence[Document], out: Path, *, progress: Progress
    ) -> None: ...


@cache
def get_kind(name: str) -> Kind:
    kind: Kind = import_string(KINDS[name])()
    return kind
