"""What a kind of item supplies to the workflow. The workflow treats its JSON as opaque."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, TypeVar

from rest_framework.serializers import Serializer

from annotate.formats.files import File, Refusal, Source, Twins, open_sources
from annotate.formats.options import AUTOMATIC, Reading
from annotate.projects.cases import CaseRules
from annotate.projects.documents import Document, Json, Writer
from annotate.projects.relabelling import Relabelling
from annotate.projects.text_changes import TextRules
from inference.errors import Message
from inference.progress import Progress
from inference.schemes import Scheme

# Each node's or head's labels by its span: {(1, 3): {"relation": "Joint", "nuclearity": "3"}}
Facts = Mapping[tuple[int, ...], Mapping[str, str]]
Counts = Iterable[tuple[Message, int]]  # each with what it counts
UNLABELLED = "none"  # in `Facts`, for a label that a corpus does without


class Option(NamedTuple):
    """One of a project's settings. It is a field of the API and a flag of `import_corpus`."""

    default: bool | str
    help: str
    choices: Sequence[str] = ()  # a switch has none
    fixed: Message | None = None  # why it cannot change once the project has items, if it cannot


class Demo(NamedTuple):
    """A project that a new installation begins with."""

    name: str
    files: Path
    options: Mapping[str, str] = {}


class Starter(NamedTuple):
    """A model that a new project can begin with, in place of its kind's usual one."""

    folder: Path
    title: Message
    options: Mapping[str, bool | str]  # that such a project begins with


class Setup(NamedTuple):
    """What a project must be like to take certain files."""

    options: Json  # those that change
    scheme: Scheme
    description: Message  # of the change


class Predicted(NamedTuple):
    result: Json
    scoring: bytes | None = None  # from which a request can predict again, without the model


class Predictor(Protocol):
    def predict(self, contents: Sequence[Json], *, progress: Progress) -> list[Predicted]: ...

    def has_seen(self, content: Json) -> bool:
        """Whether the model was trained on it."""


class Kind(ABC):
    """A subclass is a kind. An instance holds one project's scheme and options too."""

    name: ClassVar[str]
    default_scheme: ClassVar[Scheme]
    other_schemes: ClassVar[Sequence[Scheme]] = ()  # that a project can begin with
    reserved_keys: ClassVar[str] = ""  # its editor's own, which no label can have
    # The name, in `facts`, of the label that comes from the scheme.
    label_name: ClassVar[str]
    # For the OpenAPI schema: "content" and "labels", and "result" and "suggestions" if it has any.
    schemas: ClassVar[Mapping[str, type[Serializer[Any]]]]
    known_options: ClassVar[Mapping[str, Option]] = {}
    unfinished_formats: ClassVar[Sequence[str]] = ()  # those that can hold unfinished labels
    # What `count_suggestions` counts, each with its name for people.
    suggestion_names: ClassVar[Mapping[str, Message]] = {}
    twins: ClassVar[Twins] = {}
    demo: ClassVar[Demo | None] = None
    further_demos: ClassVar[Sequence[Demo]] = ()  # made after every kind's first
    has_passages: ClassVar[bool] = False  # only chosen passages of its texts are annotated
    # The module that trains and scores its models. It is named, since importing it imports torch.
    learner: str | None = None
    recipes: Sequence[str] = ("fast", "paper")
    model_kind: ClassVar[Literal["parser", "tagger"] | None] = None  # as its model folders say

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

    # Files

    @property
    @abstractmethod
    def writers(self) -> Mapping[str, Writer]:
        """By export format."""

    def obstacle(self, format: str) -> Message | None:
        """Why one of `writers` cannot hold the labels of a project with this scheme and options."""
        return None

    @property
    def formats(self) -> list[str]:
        """Those that can."""
        return [format for format in self.writers if not self.obstacle(format)]

    def losses(self, format: str, document: Document) -> Sequence[Message]:
        """What writing it leaves out or changes."""
        return ()

    def setup_for(self, sources: Iterable[Source], *, chosen: Json, is_new: bool) -> Setup | None:
        """What a project without items should change for these files, if anything.

        The `chosen` options stay. One that `is_new` was made for them, with nothing else in mind.
        """
        return None

    @abstractmethod
    def read(self, source: Source) -> Iterator[Document | Refusal]: ...

    @abstractmethod
    def outline(self, document: Document) -> tuple[str, list[str]]:
        """For a preview: what was taken for its heading, and its paragraphs or sentences."""

    def wording(self, document: Document) -> str:
        """The text by which its near-duplicates are found."""
        return "\n".join(self.outline(document)[1])

    def origin(self, document: Document) -> str | None:
        """A name that it shares with the items that a split must keep it with."""
        return None

    # Labels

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

    def count_suggestions(self, format: str, document: Document) -> Mapping[str, Mapping[str, int]]:
        """Of each sort of text in its file that the kind can suggest: how many a person has
        "written", how many are suggestions that one "confirmed", and how many are "unconfirmed"."""
        return {}

    @property
    def cases(self) -> CaseRules | None:
        """Without them, a kind has no search, precedents, audit, threads, tutor or statistics."""
        return None

    # Changes of the scheme

    def check_scheme(self, scheme: Scheme) -> None:  # noqa: B027
        """Raise SchemeError if its editor or its files could not work with this scheme."""

    def relabel(self, data: Any, change: Relabelling) -> Any:
        """Labels or a result after the change. Labels that are not valid are left for `clean`."""
        return change.throughout(data, self.label_name)

    def count_relabelled(self, before: Json, after: Json) -> Mapping[str, int]:
        """How many uses of each label are not as they were."""
        new = self.facts(after)
        changed = (fact for span, fact in self.facts(before).items() if new.get(span) != fact)
        return Counter(fact[self.label_name] for fact in changed)

    def side_effects(self, before: Json, after: Json) -> Counts:
        """What else differs, beside the labels' names."""
        return ()

    def export_effects(self, document: Document, labels: Json, scheme: Scheme) -> Counts:
        """What its files would derive otherwise, if it had these labels under this scheme."""
        return ()

    # Corrections of the text, which a kind can do without

    @property
    def text(self) -> TextRules | None:
        return None

    # Models, which a kind can do without

    def starter(self) -> Path | None:
        """The model folder that a new project starts with."""
        return None

    def other_starters(self) -> Mapping[str, Starter]:
        """By name."""
        return {}

    def all_starters(self) -> list[Path]:
        """Those of any project of this kind, whatever its options."""
        others = (one.folder for one in self.other_starters().values())
        return list(filter(None, (self.starter(), *others)))

    def load(self, model: Path) -> Predictor:
        raise NotImplementedError(f"{self.name} has no model")

    def as_result(self, labels: Json) -> Json:
        """Another system's labels, as a prediction's result."""
        return labels

    def confidence(self, result: Json) -> float | None:
        """How sure a prediction is on the whole, if it says."""
        return 1.0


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
    return kind.setup_for(sources, chosen=chosen, is_new=is_new)


def set_up(kind: Kind, setup: Setup | None) -> Kind:
    return (
        get_kind(kind.name, setup.scheme.to_dict(), kind.options | setup.options) if setup else kind
    )


def fitted(kind: Kind, files: Iterable[File | Refusal], *, chosen: Json) -> Kind:
    """The rules to read the files by, where there is no project."""
    return set_up(kind, setup_for(kind, files, AUTOMATIC, chosen=chosen, is_new=False))


def read_documents(
    kind: Kind, files: Iterable[File | Refusal], reading: Reading = AUTOMATIC
) -> Iterator[Document | Refusal]:
    for source in open_sources(files, reading, kind.twins):
        yield from [source] if isinstance(source, Refusal) else kind.read(source)
