"""What a parser of either recipe does: articles in, trees out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from inference.cache import Cache
from inference.discourse.building import build
from inference.discourse.config import Config, PaperConfig
from inference.discourse.decoding import STRATEGIES, Step, Strategy
from inference.discourse.pins import Pin
from inference.discourse.scoring import AnyScoring
from inference.discourse.tree import Node, Span, Text, check_size, check_spans
from inference.drawing import draw
from inference.encoder import Encoder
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

    def _repr_html_(self) -> str:
        return draw(self.to_dict(), scheme=self.scheme).html

    def to_dict(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "title": self.title,
            "paragraphs": list(self.paragraphs),
            "nodes": [node.to_dict() for node in self.nodes],
            "trace": [step.to_dict() for step in self.trace],
        }


class ArticleParser(ABC):
    config: Config | PaperConfig
    encoder: Encoder
    scheme: Scheme = MCDTB
    trained_on: frozenset[int]  # each article's `Example.fingerprint`

    @abstractmethod
    def score_all(
        self, articles: Sequence[Text], *, cache: Cache | None = None, progress: Progress = silent
    ) -> list[AnyScoring]:
        """The heavy half of parsing. `progress` hears of the encoder's download."""

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    def parse(
        self,
        paragraphs: Sequence[str],
        *,
        title: str | None = "",
        keep: Iterable[Span] = (),
        strategy: Strategy = "both",
        source: str = "",
        cache: Cache | None = None,
        progress: Progress = silent,
    ) -> Parse:
        """Parse one article. Every span in `keep` will be a node of the tree."""
        if isinstance(paragraphs, str):
            raise TypeError("paragraphs must be a list of strings, not one string")
        check_size(paragraphs)
        [scoring] = self.score_all([Text(title or "", paragraphs)], cache=cache, progress=progress)
        built = build_keeping(scoring, keep, strategy)
        return Parse(title or "", paragraphs, *built, source, scheme=self.scheme)


def build_keeping(
    scoring: AnyScoring, keep: Iterable[Span], strategy: Strategy
) -> tuple[list[Node], list[Step]]:
    if strategy not in STRATEGIES:
        raise ValueError(f"strategy must be one of {', '.join(STRATEGIES)}, not {strategy!r}")
    kept = {(first, last) for first, last in keep}
    check_spans(kept, scoring.size)
    pins = [Pin(span) for span in kept if span[0] < span[1]]
    return build(scoring, pins=pins, strategy=strategy)
