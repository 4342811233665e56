"""What a kind of item supplies to the workflow. The workflow treats its JSON as opaque."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

from rest_framework.serializers import Serializer

from annotate.formats.files import File, Refusal, Source, open_sources
from annotate.formats.options import AUTOMATIC, Reading
from annotate.projects.cases import CaseRules
from annotate.projects.corrections import TextRules
from annotate.projects.documents import Document, Json
from annotate.projects.opinions import OpinionRules
from annotate.projects.pseudonyms import PseudonymRules
from annotate.projects.rules import (
    Facts,
    FileRules,
    ModelRules,
    SchemeRules,
    Setup,
)
from inference.errors import Message
from inference.schemes import Scheme

UNLABELLED = "none"  # in `Facts`, for a label that a corpus does without


class Option(NamedTuple):
    """One of a project's settings. It is a field of the API and a flag of `import_corpus`."""

    default: bool | str
    help: str
    choices: Sequence[str] = ()  # a switch has none
    fixed: Message | None = None  # why it cannot change once the project has items, if it cannot


class Decision(NamedTuple):
    """A node or a unit of a prediction."""

    chances: Mapping[str, float]  # of its likeliest labels
    is_disputed: bool  # by the sources that were weighed


class Demo(NamedTuple):
    """A project that a new installation begins with."""

    name: str
    files: Path
    options: Mapping[str, str] = {}


class Kind(ABC):
    """A subclass is a kind. An instance holds one project's scheme and options too.

    Its methods are about labels. Each other subject is a part: `files`, `schemes`, `models`,
    `cases`, `text`, `opinions` and `pseudonyms`.
    """

    name: ClassVar[str]
    default_scheme: ClassVar[Scheme]
    other_schemes: ClassVar[Sequence[Scheme]] = ()  # that a project can begin with
    reserved_keys: ClassVar[str] = ""  # its editor's own, which no label can have
    # The name, in `facts`, of the label that comes from the scheme.
    label_name: ClassVar[str]
    # For the OpenAPI schema: "content" and "labels", and "result" and "suggestions" if it has any.
    schemas: ClassVar[Mapping[str, type[Serializer[Any]]]]
    known_options: ClassVar[Mapping[str, Option]] = {}
    demo: ClassVar[Demo | None] = None
    further_demos: ClassVar[Sequence[Demo]] = ()  # made after every kind's first

    def __init__(self, scheme: Json | None = None, options: Json | None = None) -> None:
        self._scheme = scheme
        self.options = {name: one.default for name, one in self.known_options.items()}
        self.options |= options or {}

    @cached_property
    def scheme(self) -> Scheme:
        return Scheme.from_dict(self._scheme) if self._scheme else self.usual_scheme

    @property
    def usual_scheme(self) -> Scheme:
        """What a project with these options begins with."""
        return self.default_scheme

    @property
    @abstractmethod
    def files(self) -> FileRules: ...

    @property
    def schemes(self) -> SchemeRules:
        return SchemeRules(self)

    @property
    def models(self) -> ModelRules:
        return ModelRules(self)

    @property
    def cases(self) -> CaseRules | None:
        """Without them, a kind has no search, precedents, audit, threads, tutor or statistics."""
        return None

    @property
    def text(self) -> TextRules | None:
        """Without them, its texts cannot be corrected."""
        return None

    @property
    def opinions(self) -> OpinionRules | None:
        """Without them, an imported prediction is not weighed, and no language model is asked."""
        return None

    @property
    def pseudonyms(self) -> PseudonymRules | None:
        """Without them, the names in its texts are not looked for."""
        return None

    @abstractmethod
    def start_from(self, content: Json, result: Json | None) -> Json:
        """The labels that a prediction, or the lack of one, gives a person to begin with."""

    @abstractmethod
    def clean(self, content: Json, labels: Any, *, complete: bool) -> Json:
        """The labels as they are stored. Raises WenmaiError, with the reason, if invalid."""

    def check_edit(self, content: Json, labels: Json, earlier: Iterable[Json]) -> None:  # noqa: B027
        """Refuse what a person may not add to cleaned labels, unless `earlier` ones hold it."""

    @abstractmethod
    def facts(self, labels: Json) -> Facts:
        """What agreement is measured on."""

    def cuts(self, labels: Json) -> Collection[tuple[int, ...]] | None:
        """Where a person has cut the text into leaves, if that is part of the work."""
        return None

    def compare_layers(self, first: Json, second: Json) -> dict[str, tuple[int, int]]:
        """For each layer that `facts` leaves out: how much of it two answers share, of how much."""
        return {}

    def agree(self, first: Json, second: Json) -> bool:
        """Whether two people's labels are the same answer."""
        return first == second

    def name_span(self, content: Json, span: tuple[int, ...]) -> str:
        """A key of `facts`, for a person to read."""
        return "–".join(map(str, span))

    def count_labels(self, labels: Json) -> dict[str, int]:
        """How often each of the scheme's labels is used."""
        return Counter(fact[self.label_name] for fact in self.facts(labels).values())

    def suggest(self, content: Json, labels: Json) -> Json | None:
        """What follows from the labels, if anything, to be shown beside them."""
        return None

    def as_result(self, labels: Json) -> Json:
        """Another system's labels, as a prediction's result."""
        return labels

    def confidence(self, result: Json) -> float | None:
        """A prediction's mean confidence, if it has one."""
        return 1.0

    def decisions(self, result: Json) -> list[Decision]:
        """Without them, no text is picked for disagreement or for rare labels."""
        return []


K = TypeVar("K", bound=type[Kind])
_registry: dict[str, type[Kind]] = {}


def register(kind: K) -> K:
    _registry[kind.name] = kind
    return kind


def kind_names() -> list[str]:
    """In the order of INSTALLED_APPS."""
    return list(_registry)


def get_kind(name: str, scheme: Json | None = None, options: Json | None = None) -> Kind:
    return _registry[name](scheme, options)


def all_options() -> dict[str, Option]:
    """Every kind's. They share the API's fields and the flags, so their names must differ."""
    return {name: one for kind in _registry.values() for name, one in kind.known_options.items()}


def setup_for(
    kind: Kind, files: Iterable[File | Refusal], reading: Reading, *, chosen: Json, is_new: bool
) -> Setup | None:
    sources = (one for one in open_sources(files, reading) if isinstance(one, Source))
    return kind.files.setup_for(sources, chosen=chosen, is_new=is_new)


def set_up(kind: Kind, setup: Setup | None) -> Kind:
    return (
        get_kind(kind.name, setup.scheme.to_dict(), kind.options | setup.options) if setup else kind
    )


def fitted(kind: Kind, files: Iterable[File | Refusal], *, chosen: Json) -> Kind:
    """The kind to read the files as, where there is no project."""
    return set_up(kind, setup_for(kind, files, AUTOMATIC, chosen=chosen, is_new=False))


def read_documents(
    kind: Kind, files: Iterable[File | Refusal], reading: Reading = AUTOMATIC
) -> Iterator[Document | Refusal]:
    for source in open_sources(files, reading, kind.files.twins):
        yield from [source] if isinstance(source, Refusal) else kind.files.read(source)
