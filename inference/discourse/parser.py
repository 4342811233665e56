"""A trained parser: its model folder, and articles in, trees out."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from inference.cache import Cache
from inference.discourse import chart
from inference.discourse.building import build
from inference.discourse.config import Config
from inference.discourse.decoding import STRATEGIES, Step, Strategy
from inference.discourse.encoding import Encoding, encode
from inference.discourse.network import Network
from inference.discourse.pins import Pin
from inference.discourse.scoring import RANKED, Scoring
from inference.discourse.tree import Node, Span, check_size, check_spans
from inference.encoder import get_encoder
from inference.folder import read_folder, write_folder
from inference.progress import Progress, silent


@dataclass(frozen=True)
class Parse:
    title: str
    paragraphs: Sequence[str]
    nodes: Sequence[Node]
    trace: Sequence[Step]
    source: str = ""

    def to_dict(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "title": self.title,
            "paragraphs": list(self.paragraphs),
            "nodes": [node.to_dict() for node in self.nodes],
            "trace": [step.to_dict() for step in self.trace],
        }


def build_network(config: Config, width: int) -> Network:
    return Network(
        width=width, members=config.members, hidden=config.hidden, dropout=config.dropout
    )


def fenceposts(pairs: Iterable[Sequence[Span]]) -> Tensor:
    """Binary nodes, given by their children, as [3, nodes] of i, k and j (see `chart`)."""
    return torch.tensor([(left[0] - 1, left[1], right[1]) for left, right in pairs]).T


def all_fenceposts(size: int) -> Tensor:
    return torch.from_numpy(np.stack(chart.candidates(size)))


class Parser:
    def __init__(
        self,
        config: Config,
        network: Network,
        *,
        trained_on: Iterable[int],
        device: str | None = None,
    ) -> None:
        self.config = config
        self.network = network.eval()
        self.trained_on = frozenset(trained_on)  # each article's `Example.fingerprint`
        self.encoder = get_encoder(config.encoder, device=device)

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
        encoding = encode(self.encoder, title or "", paragraphs, cache=cache, progress=progress)
        nodes, trace = self.decode(encoding, keep=keep, strategy=strategy)
        return Parse(title or "", paragraphs, nodes, trace, source)

    def decode(
        self, encoding: Encoding, *, keep: Iterable[Span] = (), strategy: Strategy = "both"
    ) -> tuple[list[Node], list[Step]]:
        """The light half of parsing: it needs neither the encoder nor a GPU."""
        if strategy not in STRATEGIES:
            raise ValueError(f"strategy must be one of {', '.join(STRATEGIES)}, not {strategy!r}")
        kept = {(first, last) for first, last in keep}
        check_spans(kept, len(encoding.texts) - 1)
        pins = [Pin(span) for span in kept if span[0] < span[1]]
        return build(self.score(encoding), pins=pins, strategy=strategy)

    @torch.no_grad()
    def score(self, encoding: Encoding) -> Scoring:
        self.check_width(encoding)
        features = self.network.featuriser(encoding)
        divisions, relations = self.network.score(features, all_fenceposts(features.size))
        chances, best = relations.topk(RANKED)
        return Scoring(
            features.size,
            divisions.numpy(),
            best.byte().numpy(),
            chances.half().numpy(),
            self.network.centers().byte().numpy(),
        )

    def check_width(self, encoding: Encoding) -> None:
        found, wanted = encoding.vectors.shape[-1], self.network.featuriser.mean.shape[-1]
        self.encoder.check_width(found, wanted, trained_with=self.config.encoder)

    def save(self, folder: Path) -> None:
        weights = self.network.state_dict() | {"trained_on": torch.tensor(sorted(self.trained_on))}
        write_folder(folder, "parser", asdict(self.config), weights)

    @classmethod
    def load(cls, folder: Path, *, device: str | None = None) -> "Parser":
        with read_folder(folder, "parser") as (settings, weights):
            config = Config(**settings)
            trained_on = weights.pop("trained_on").tolist()
            network = build_network(config, weights["featuriser.mean"].shape[-1])
            network.load_state_dict(weights)
        return cls(config, network, trained_on=trained_on, device=device)
