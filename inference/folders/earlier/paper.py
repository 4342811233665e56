"""The `paper` parser of formats 2 and 3, whose pointer networks read every token."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn

from inference import DEFAULT_ENCODER
from inference.discourse.decoding import chart
from inference.discourse.decoding.pointers import Pointers
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.parser import Parser
from inference.discourse.pointers.reading import Reading, read_articles
from inference.discourse.trees.tree import Text
from inference.encoder.cache import Cache
from inference.encoder.frozen import Encoder
from inference.folders.earlier.candidates import (
    SHAPE_SIZE,
    CandidateMLP,
    Candidates,
    label_tables,
    score_in_parts,
    shape,
)
from inference.folders.earlier.scorings import MAX_DENSE, DenseScoring
from inference.folders.earlier.settings import known_settings
from inference.folders.earlier.windows import score_sparsely
from inference.folders.saving import Saved
from inference.progress import Progress, silent
from inference.schemes import CENTERS

ARTICLES_AT_ONCE = 16


@dataclass(frozen=True, kw_only=True)
class Config:
    recipe: ClassVar[str] = "paper"
    method: ClassVar[str] = "BD-PN, with its two pointer networks"

    encoder: str = DEFAULT_ENCODER
    max_tokens: int = 1024
    paragraph_tokens: int = 0  # format 2 has no such limit,
    separated: bool = False  # and no separator after each paragraph
    layers: int = 6
    hidden: int = 64
    seed: int = 1


class PointerNetwork(nn.Module):
    def __init__(self, config: Config, width: int) -> None:
        super().__init__()
        self.encoder = nn.GRU(width, config.hidden, config.layers, bidirectional=True)
        self.decoder = nn.GRU(config.hidden, config.hidden)

    def arrays(self, reading: Reading) -> list[Tensor]:
        """In the order of `Pointers`."""
        rightward, leftward = self.encoder(reading.tokens)[0].chunk(2, dim=1)
        paragraphs = (rightward + leftward)[reading.ends]
        on_input, on_state, input_bias, state_bias = self.decoder.parameters()
        inputs = paragraphs @ on_input.T + input_bias
        return [paragraphs, inputs, on_state, state_bias, rightward[-1] + leftward[0]]


class Network(nn.Module):
    def __init__(self, config: Config, width: int, labels: int) -> None:
        super().__init__()
        hidden = config.hidden
        self.split, self.combine = PointerNetwork(config, width), PointerNetwork(config, width)
        self.topic = nn.Sequential(nn.Identity(), nn.Linear(width, hidden))
        self.structure = CandidateMLP(3 * hidden, SHAPE_SIZE, 1, hidden)
        self.relation = CandidateMLP(3 * hidden, SHAPE_SIZE, labels, hidden)
        self.center = nn.Parameter(torch.zeros(labels, len(CENTERS)))


class PaperParser(Parser):
    config: Config

    def __init__(self, saved: Saved, device: str | None) -> None:
        assert saved.encoder
        self.config = saved._replace(settings=known_settings(saved.settings, Config)).config(Config)
        self.scheme, self.trained_on = saved.scheme, saved.trained_on
        width, labels = saved.weights["topic.1.weight"].shape[1], len(self.scheme.labels)
        self._network = saved.network(lambda: Network(self.config, width, labels))
        self.encoder = Encoder(str(saved.encoder), device)

    @torch.no_grad()
    def score_all(
        self, articles: Sequence[Text], *, cache: Cache | None = None, progress: Progress = silent
    ) -> list[Scoring]:
        config, scorings = self.config, list[Scoring]()
        for at in range(0, len(articles), ARTICLES_AT_ONCE):
            readings = read_articles(
                self.encoder.load(),
                [article.paragraphs for article in articles[at : at + ARTICLES_AT_ONCE]],
                depth=1,
                max_tokens=config.max_tokens,
                paragraph_tokens=config.paragraph_tokens or config.max_tokens,
                separated=config.separated,
            )
            scorings += map(self._score, readings)
            progress("encode", len(scorings), len(articles))
        return scorings

    def _score(self, reading: Reading) -> Scoring:
        network, size = self._network, len(reading.ends)
        split, combine = network.split.arrays(reading), network.combine.arrays(reading)
        means = torch.stack([piece.mean(dim=0) for piece in reading.pieces()])
        states = torch.cat([split[0], combine[0], network.topic(means)], dim=1)

        def scorer(posts: Tensor) -> tuple[Tensor, Tensor]:
            nodes = Candidates.at(posts, shape(posts, size))
            return network.structure(states, nodes)[:, 0], network.relation(states, nodes).softmax(
                1
            )

        if size > MAX_DENSE:
            return score_sparsely(size, scorer, network.center, self.scheme)
        posts = torch.from_numpy(np.stack(chart.candidates(size)))
        scores, relations = score_in_parts(scorer, posts)
        pairs = zip(split, combine, strict=True)
        return DenseScoring(
            count=size,
            divisions=scores.numpy(),
            pointers=Pointers(*(torch.stack(pair).numpy() for pair in pairs)),
            **label_tables(relations, network.center, self.scheme),
        )
