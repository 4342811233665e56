"""A trained parser: its model folder, and articles in, trees out."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor

from inference.discourse import chart
from inference.discourse.config import Config
from inference.discourse.decoding import STRATEGIES, Step, Strategy, decode
from inference.discourse.encoding import Cache, Encoding, encode
from inference.discourse.network import Network
from inference.discourse.relations import CENTERS, NAMES
from inference.discourse.tree import Node, Span, check_size, check_spans, flatten
from inference.encoder import get_encoder
from inference.errors import ModelError
from inference.progress import Progress, silent

FORMAT = 1
CONFIG_FILE = "config.json"
WEIGHTS_FILE = "model.safetensors"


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

    @torch.no_grad()
    def decode(
        self, encoding: Encoding, *, keep: Iterable[Span] = (), strategy: Strategy = "both"
    ) -> tuple[list[Node], list[Step]]:
        """The light half of parsing: it needs neither the encoder nor a GPU."""
        if strategy not in STRATEGIES:
            raise ValueError(f"strategy must be one of {', '.join(STRATEGIES)}, not {strategy!r}")
        size = len(encoding.texts) - 1
        kept = {(first, last) for first, last in keep}
        check_spans(kept, size)
        if size == 1:
            return [], []
        self.check_width(encoding)
        features = self.network.featuriser(encoding)
        scores = self.network.score(features, all_fenceposts(size))
        pairs, confidences, trace = decode(
            chart.to_cube(scores.double().numpy(), size), strategy=strategy, keep=kept
        )
        relations, centers = self.network.label(features, fenceposts(pairs))
        nodes = [
            Node(pair, NAMES[relation], CENTERS[center], confidence)
            for pair, relation, center, confidence in zip(
                pairs, relations, centers, confidences, strict=True
            )
        ]
        return flatten(nodes, keep=kept), trace

    def check_width(self, encoding: Encoding) -> None:
        found, wanted = encoding.vectors.shape[-1], self.network.featuriser.mean.shape[-1]
        if found != wanted:
            raise ModelError(
                f"The encoder “{self.encoder.source}” gives vectors of {found} numbers, but this "
                f"model was trained on {wanted}. Use a copy of “{self.config.encoder}”.",
                f"编码器“{self.encoder.source}”输出 {found} 维向量，而该模型按 {wanted} 维训练。"
                f"请使用“{self.config.encoder}”的副本。",
            )

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        header = {"format": FORMAT, "kind": "parser", "recipe": "fast"}
        text = json.dumps(header | {"settings": asdict(self.config)}, indent=2)
        weights = self.network.state_dict() | {"trained_on": torch.tensor(sorted(self.trained_on))}
        (folder / WEIGHTS_FILE).write_bytes(safetensors.torch.save(weights))
        (folder / CONFIG_FILE).write_text(text + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path, *, device: str | None = None) -> "Parser":
        try:
            header = json.loads((folder / CONFIG_FILE).read_bytes())
            if (header["kind"], header["format"]) != ("parser", FORMAT):
                raise ValueError(f"it is a {header['kind']} of format {header['format']}")
            config = Config(**header["settings"])
            weights = safetensors.torch.load((folder / WEIGHTS_FILE).read_bytes())
            trained_on = weights.pop("trained_on").tolist()
            network = build_network(config, weights["featuriser.mean"].shape[-1])
            network.load_state_dict(weights)
        except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
            raise ModelError(
                f"{folder} is not a parser's model folder ({type(error).__name__}: {error}). "
                "Name a folder that `wenmai train` wrote.",
                f"{folder} 不是解析器的模型文件夹（{type(error).__name__}: {error}）。"
                "请指定由 `wenmai train` 生成的文件夹。",
            ) from error
        return cls(config, network, trained_on=trained_on, device=device)
