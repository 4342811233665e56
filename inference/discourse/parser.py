"""What a parser of either recipe does: articles in, trees out."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar

from torch import Tensor

from inference.discourse.config import ParserConfig, require_unit
from inference.discourse.decoding.building import build
from inference.discourse.decoding.head_scoring import classes_of
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.decoding.steps import STRATEGIES, Step, Strategy
from inference.discourse.spans.layers import CandidateLayers
from inference.discourse.topics import TOPICS_FILE, TopicModel
from inference.discourse.trees.pins import Pin
from inference.discourse.trees.segments import Segment, Unit, read_segments
from inference.discourse.trees.tree import Node, Span, Text, check_size, check_spans
from inference.drawing import draw
from inference.encoder.cache import Cache
from inference.encoder.frozen import Encoder
from inference.fingerprints import is_among
from inference.folders.header import has_encoder
from inference.folders.saving import Saved, compact, write_folder
from inference.progress import Progress, silent
from inference.schemes import Scheme
from inference.schemes.mapping import sources
from inference.training.epochs import DefaultEpochs
from inference.training.label_rows import pick_outputs


@dataclass(frozen=True)
class Parse:
    title: str
    paragraphs: Sequence[str]
    nodes: Sequence[Node]
    trace: Sequence[Step]
    source: str = ""
    scheme: Scheme | None = field(default=None, kw_only=True, compare=False, repr=False)
    segments: Sequence[Segment] | None = field(default=None, kw_only=True)  # below the paragraph

    def _repr_html_(self) -> str:
        return draw(self.to_dict(), scheme=self.scheme).html

    def to_dict(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "title": self.title,
            "paragraphs": list(self.paragraphs),
            **({"segments": [one.to_dict() for one in self.segments]} if self.segments else {}),
            "nodes": [node.to_dict() for node in self.nodes],
            "trace": [step.to_dict() for step in self.trace],
        }


class Parser(ABC):
    config: Any  # a dataclass, with its `recipe`, `method`, `encoder` and `seed`
    encoder: Encoder
    scheme: Scheme
    trained_on: frozenset[int]  # each article's `Example.fingerprint`
    trained_unit: Unit = "paragraph"  # that it was trained on
    unit: Unit = "paragraph"  # that it parses
    topic_model: TopicModel | None = None

    def for_unit(self, unit: Unit) -> Self:
        """The same model, parsing that unit. Raises ModelError if it cannot."""
        require_unit(self.trained_unit, unit)
        parser = copy.copy(self)
        parser.unit = unit
        return parser

    def has_seen(self, text: Text) -> bool:
        return is_among(text.paragraphs, self.trained_on)

    def suggest_topics(self, text: Text) -> list[str] | None:
        """A topic sentence for each paragraph, if it has learned them."""
        return self.topic_model.suggest(text) if self.topic_model else None

    @abstractmethod
    def score_all(
        self, articles: Sequence[Text], *, cache: Cache | None = None, progress: Progress = silent
    ) -> Sequence[Scoring]:
        """The heavy half of parsing. `progress` also reports the encoder's download."""

    def parse(
        self,
        paragraphs: Sequence[str],
        *,
        title: str | None = "",
        unit: Unit | None = None,
        segments: Iterable[Segment | dict[str, int]] | None = None,
        keep: Iterable[Span] = (),
        strategy: Strategy = "both",
        source: str = "",
        cache: Cache | None = None,
        progress: Progress = silent,
    ) -> Parse:
        """Parse one article. Every span in `keep` will be a node of the tree.

        Below the paragraph, the leaves are the `segments`, or else those that the model finds.
        """
        if isinstance(paragraphs, str):
            raise TypeError("paragraphs must be a list of strings, not one string")
        if strategy not in STRATEGIES:
            raise ValueError(f"strategy must be one of {', '.join(STRATEGIES)}, not {strategy!r}")
        parser, given = self.for_unit(unit or self.unit), None
        if parser.unit == "paragraph":
            check_size(paragraphs)
        if segments is not None:
            if parser.unit == "paragraph":
                raise ValueError('segments need a parser from load_parser(unit="clause")')
            listed = [one.to_dict() if isinstance(one, Segment) else one for one in segments]
            given = read_segments(listed, paragraphs)
        text = Text(title or "", paragraphs, segments=given)
        [scoring] = parser.score_all([text], cache=cache, progress=progress)
        kept, leaves = {(first, last) for first, last in keep}, scoring.segments
        check_spans(kept, scoring.size, segmented=bool(leaves))
        built = build(scoring, pins=[Pin(s) for s in kept if s[0] < s[1]], strategy=strategy)
        return Parse(text.title, paragraphs, *built, source, scheme=self.scheme, segments=leaves)


class AnyNetwork(Protocol):
    width: int  # of the encoder's vectors

    def eval(self) -> Self: ...

    def state_dict(self) -> dict[str, Tensor]: ...

    def label_layers(self) -> list[CandidateLayers]: ...


Config = TypeVar("Config", bound=ParserConfig)
Network = TypeVar("Network", bound=AnyNetwork)


class TrainableParser(Parser, Generic[Config, Network]):
    """Of today's recipes. A parser of paragraphs from an earlier release only parses."""

    config: Config

    def __init__(
        self,
        config: Config,
        network: Network,
        scheme: Scheme,
        encoder: Encoder,
        trained_on: Iterable[int],
    ) -> None:
        self.config = replace(config, epochs=DefaultEpochs(config.epochs))
        self.unit = self.trained_unit = config.unit
        self.network, self.scheme, self.encoder = network.eval(), scheme, encoder
        self.trained_on = frozenset(trained_on)

    def check_width(self, found: int) -> None:
        self.encoder.check_width(found, self.network.width, trained_with=self.config.encoder)

    def adapted_to(self, scheme: Scheme) -> Self:
        """A copy that builds the same trees. The labels that it lacked are still to learn."""
        adapted, old = copy.copy(self), self.scheme
        adapted.network, adapted.scheme = copy.deepcopy(self.network), scheme
        places = zip(scheme.names, sources(old, scheme), strict=True)
        names = {name: old.names[at] for name, at in places if at is not None}
        columns = {one: at for at, one in enumerate(classes_of(old))}
        kept = [columns.get((names.get(name, ""), center)) for name, center in classes_of(scheme)]
        for layers in adapted.network.label_layers():
            pick_outputs(layers.out, kept)
        return adapted

    def save(self, folder: Path) -> None:
        recipe, settings = self.config.recipe, asdict(self.config)
        encoder = Path(self.encoder.source) if has_encoder(recipe, settings) else None
        weights = compact(self.network.state_dict())
        saved = Saved(recipe, settings, weights, self.trained_on, self.scheme, encoder)
        write_folder(folder, "parser", saved)
        (folder / TOPICS_FILE).unlink(missing_ok=True)
        if self.topic_model:
            self.topic_model.save(folder)
