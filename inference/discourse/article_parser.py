"""What a parser of either recipe does: articles in, trees out."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from inference.cache import Cache
from inference.discourse.building import build
from inference.discourse.clauses.config import ClauseConfig, require_unit
from inference.discourse.config import Config, PaperConfig
from inference.discourse.decoding import STRATEGIES, Step, Strategy
from inference.discourse.long.scoring import LongScoring
from inference.discourse.pins import Pin
from inference.discourse.scoring import AnyScoring
from inference.discourse.segments import Segment, Unit, read_segments
from inference.discourse.tree import Node, Span, Text, check_size, check_spans
from inference.drawing import draw
from inference.encoder import Encoder
from inference.fingerprints import is_among
from inference.progress import Progress, silent
from inference.schemes import MCDTB, Scheme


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


class ArticleParser(ABC):
    config: Config | PaperConfig | ClauseConfig
    encoder: Encoder
    scheme: Scheme = MCDTB
    trained_on: frozenset[int]  # each article's `Example.fingerprint`
    own_unit: Unit = "paragraph"  # that it was trained on
    unit: Unit = "paragraph"  # that it parses

    def for_unit(self, unit: Unit) -> Self:
        """The same model, parsing that unit. Raises ModelError if it cannot."""
        require_unit(self.own_unit, unit)
        parser = copy.copy(self)
        parser.unit = unit
        return parser

    def has_seen(self, text: Text) -> bool:
        return is_among(text.paragraphs, self.trained_on)

    @abstractmethod
    def score_all(
        self, articles: Sequence[Text], *, cache: Cache | None = None, progress: Progress = silent
    ) -> Sequence[AnyScoring]:
        """The heavy half of parsing. `progress` hears of the encoder's download."""

    @abstractmethod
    def save(self, folder: Path) -> None: ...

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
        parser, own = self.for_unit(unit or self.unit), None
        if parser.unit == "paragraph":
            check_size(paragraphs)
        if segments is not None:
            if parser.unit == "paragraph":
                raise ValueError('segments need a parser from load_parser(unit="clause")')
            listed = [one.to_dict() if isinstance(one, Segment) else one for one in segments]
            own = read_segments(listed, paragraphs)
        text = Text(title or "", paragraphs, segments=own)
        [scoring] = parser.score_all([text], cache=cache, progress=progress)
        built, leaves = build_keeping(scoring, keep, strategy), segments_of(scoring)
        return Parse(text.title, paragraphs, *built, source, scheme=self.scheme, segments=leaves)


def segments_of(scoring: AnyScoring) -> Sequence[Segment] | None:
    return scoring.segments if isinstance(scoring, LongScoring) else None


def build_keeping(
    scoring: AnyScoring, keep: Iterable[Span], strategy: Strategy
) -> tuple[list[Node], list[Step]]:
    if strategy not in STRATEGIES:
        raise ValueError(f"strategy must be one of {', '.join(STRATEGIES)}, not {strategy!r}")
    kept = {(first, last) for first, last in keep}
    check_spans(kept, scoring.size, segmented=isinstance(scoring, LongScoring))
    pins = [Pin(span) for span in kept if span[0] < span[1]]
    return build(scoring, pins=pins, strategy=strategy)
