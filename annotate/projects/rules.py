"""The parts of a `Kind` that deal with files, with changes of the scheme, and with models."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from annotate.formats.files import Refusal, Source, Twins
from annotate.formats.record import Record
from annotate.projects.documents import Document, Json, Writer
from annotate.projects.relabelling import Relabelling
from inference.errors import Message
from inference.progress import Progress
from inference.schemes import Layer, Scheme

# Each node's or head's labels by its span: {(1, 3): {"relation": "Joint", "nuclearity": "3"}}
# An argument's key is its head's and then its own span, and its one label is a ROLE.
Facts = Mapping[tuple[int, ...], Mapping[str, str]]
ROLE, EVENT = "role", "event"
RECIPES = ("fast", "paper")
Counts = Iterable[tuple[Message, int]]  # each with what it counts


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

    def label(self, record: Record, *, progress: Progress) -> Json:
        """A text's labels, as its kind's command prints them. Nothing of it is cached."""

    def has_seen(self, content: Json) -> bool:
        """Whether the model was trained on it."""


class Owner(Protocol):
    """What a part reads of its `Kind`."""

    name: ClassVar[str]
    label_name: ClassVar[str]
    reserved_keys: ClassVar[str]
    options: Json

    @property
    def scheme(self) -> Scheme: ...

    def facts(self, labels: Json) -> Facts: ...


class Rules:
    def __init__(self, kind: Owner) -> None:
        self.kind = kind


class FileRules(Rules, ABC):
    """How items are imported and exported."""

    twins: ClassVar[Twins] = {}
    has_passages: ClassVar[bool] = False  # only chosen passages of its texts are annotated
    unfinished_formats: ClassVar[Sequence[str]] = ()  # those that can hold unfinished labels
    # What `count_suggestions` counts, each with its name for people.
    suggestion_names: ClassVar[Mapping[str, Message]] = {}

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

    def setup_for(self, sources: Iterable[Source], *, chosen: Json, is_new: bool) -> Setup | None:
        """What a project without items should change for these files, if anything.

        The `chosen` options stay. `is_new` says that the project was made by this import.
        """
        return None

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

    def bare_labels(self, document: Document) -> Json:
        """What anyone may read of it in a labels-only export: places and labels, but no wording."""
        facts = self.kind.facts(document.labels or {})
        return {"labels": [{"span": span, **fact} for span, fact in facts.items()]}

    def count_suggestions(self, format: str, document: Document) -> Mapping[str, Mapping[str, int]]:
        """Of each sort of text in its file that the kind can suggest: how many a person has
        "written", how many are suggestions that one "confirmed", and how many are "unconfirmed"."""
        return {}


class SchemeRules(Rules):
    """Which schemes can serve, and how labels follow a change of the scheme."""

    def check(self, scheme: Scheme) -> None:
        """Raise SchemeError if its editor or its files could not work with this scheme."""

    def reserved_keys(self, scheme: Scheme, layer: Layer) -> str:
        """The editor's own, which no label of this layer can have."""
        return self.kind.reserved_keys

    def relabel(self, data: Any, change: Relabelling) -> Any:
        """Labels or a result after the change. Labels that are not valid are left for `clean`."""
        return change.throughout(data, self.kind.label_name)

    def map_labels(self, document: Document, change: Relabelling) -> Json:
        """Its labels for an export under other names."""
        return dict(self.relabel(document.labels, change))

    def count_relabelled(self, before: Json, after: Json) -> Mapping[str, int]:
        """How many uses of each label are not as they were."""
        new = self.kind.facts(after)
        changed = (fact for span, fact in self.kind.facts(before).items() if new.get(span) != fact)
        return Counter(fact[self.kind.label_name] for fact in changed)

    def side_effects(self, before: Json, after: Json) -> Counts:
        """What else differs, beside the labels' names."""
        return ()

    def export_effects(self, document: Document, labels: Json, scheme: Scheme) -> Counts:
        """What its files would derive otherwise, if it had these labels under this scheme."""
        return ()


class ModelRules(Rules):
    """Which models pre-annotate the items. By default there are none."""

    # The module that trains and scores its models. It is named, since importing it imports torch.
    learner: str | None = None
    model_kind: ClassVar[Literal["parser", "tagger"] | None] = None  # as its model folders say

    @property
    def recipes(self) -> Sequence[str]:
        return RECIPES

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
        raise NotImplementedError(f"{self.kind.name} has no model")
