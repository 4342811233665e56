"""The split module and the combine module, and what Wenmai adds to label their tree."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn

from inference.discourse.config import PaperConfig
from inference.discourse.long.sparse import SparseScoring
from inference.discourse.long.windows import score_sparsely
from inference.discourse.paper.reading import Reading
from inference.discourse.paper.recurrence import run_together
from inference.discourse.pointers import Pointers
from inference.discourse.scoring import MAX_DENSE, Scoring
from inference.discourse.span_scorer import (
    CANDIDATES_AT_ONCE,
    SHAPE_SIZE,
    CandidateMLP,
    Candidates,
    all_fenceposts,
    center_table,
    shape,
    to_scoring,
)
from inference.schemes import MCDTB, Scheme

GAIN = 1.5  # makes up for what a GRU's gate and tanh take away


class Encoded(NamedTuple):
    paragraphs: Tensor  # [size, hidden]
    start: Tensor  # [hidden]

    @classmethod
    def of(cls, states: Tensor, ends: list[int]) -> "Encoded":
        """From a BiGRU's output. Its directions are summed, to be as wide as the decoder."""
        rightward, leftward = states.chunk(2, dim=1)
        return cls((rightward + leftward)[ends], rightward[-1] + leftward[0])


class PointerNetwork(nn.Module):
    def __init__(self, config: PaperConfig, width: int) -> None:
        super().__init__()
        hidden, dropout = config.hidden, config.dropout
        self.dropout = nn.Dropout(dropout)
        self.encoder = nn.GRU(width, hidden, config.layers, dropout=dropout, bidirectional=True)
        self.decoder = nn.GRU(hidden, hidden)
        # With torch's initial weights, each layer shrinks the differences between tokens, and six
        # give nearly one vector for all paragraphs. These weights keep the differences.
        for name, weight in self.encoder.named_parameters():
            if name.startswith("weight_ih") and "_l0" not in name:
                nn.init.normal_(weight[-hidden:], std=GAIN / weight.shape[1] ** 0.5)

    def encode(self, reading: Reading) -> Encoded:
        tokens = reading.tokens.to(next(self.parameters()).device)
        return Encoded.of(self.encoder(self.dropout(tokens))[0], reading.ends)

    def forward(self, encoded: Encoded, lasts: list[int]) -> Tensor:
        """[steps, size]: the score of the gap after each paragraph.

        `lasts` holds each step's last paragraph. `Pointers` does the same, a step at a time.
        """
        fed = self.dropout(encoded.paragraphs[[last - 1 for last in lasts]])
        states: Tensor = self.decoder(fed, encoded.start[None])[0]
        return states @ encoded.paragraphs.T


class Network(nn.Module):
    """The paper predicts structure only. `relation` and `center` label its nodes.

    Nor does it say how likely a span is to be right, so `structure` is a tree CRF for that.
    It follows the paragraph vectors without changing them, and parses only the longest articles.
    """

    def __init__(self, config: PaperConfig, width: int, scheme: Scheme = MCDTB) -> None:
        super().__init__()
        self.scheme = scheme
        self.split, self.combine = PointerNetwork(config, width), PointerNetwork(config, width)
        self.topic = nn.Sequential(nn.Dropout(config.dropout), nn.Linear(width, config.hidden))
        self.structure, self.relation = (
            CandidateMLP(
                3 * config.hidden, SHAPE_SIZE, n, hidden=config.hidden, dropout=config.dropout
            )
            for n in (1, len(scheme.labels))
        )
        self.center = center_table(scheme)

    def read(self, reading: Reading) -> tuple[Encoded, Encoded, Tensor]:
        """Each module's encoding, then the span scorer's [size, 3 * hidden]."""
        return self.read_all([reading])[0]

    def read_all(self, readings: Sequence[Reading]) -> list[tuple[Encoded, Encoded, Tensor]]:
        """Like `read` on each, but faster on a CPU."""
        if self.center.device.type != "cpu":
            return [
                self._add_states(r, self.split.encode(r), self.combine.encode(r)) for r in readings
            ]
        texts = [self.split.dropout(reading.tokens) for reading in readings]
        found = run_together([self.split.encoder, self.combine.encoder], texts)
        return [
            self._add_states(reading, *(Encoded.of(own, reading.ends) for own in both))
            for reading, both in zip(readings, found, strict=True)
        ]

    def _add_states(
        self, reading: Reading, split: Encoded, combine: Encoded
    ) -> tuple[Encoded, Encoded, Tensor]:
        pieces = reading.tokens.tensor_split([end + 1 for end in reading.ends[:-1]])
        means = torch.stack([piece.mean(dim=0) for piece in pieces]).to(self.center.device)
        states = torch.cat([split.paragraphs, combine.paragraphs, self.topic(means)], dim=1)
        return split, combine, states

    def candidates(self, posts: Tensor, size: int) -> Candidates:
        posts = posts.to(self.center.device)
        return Candidates.at(posts, shape(posts, size))

    @torch.no_grad()
    def score(self, reading: Reading) -> Scoring | SparseScoring:
        """The pointers learn from at most MAX_DENSE paragraphs. Past that, `structure` parses."""
        split, combine, states = self.read(reading)
        size, scorer = len(states), partial(self._score_candidates, states)
        if size > MAX_DENSE:
            return score_sparsely(size, scorer, self.center, self.scheme)
        modules = zip(_arrays(self.split, split), _arrays(self.combine, combine), strict=True)
        pointers = Pointers(*(torch.stack(pair).cpu().numpy() for pair in modules))
        scored = scorer(all_fenceposts(size))
        return to_scoring(size, *scored, self.center, pointers, scheme=self.scheme)

    def _score_candidates(self, states: Tensor, posts: Tensor) -> tuple[Tensor, Tensor]:
        divisions, relations = [], []
        for some in torch.split(posts, CANDIDATES_AT_ONCE, dim=1):
            nodes = self.candidates(some, len(states))
            divisions.append(self.structure(states, nodes)[:, 0])
            relations.append(self.relation(states, nodes).softmax(dim=1))
        return torch.cat(divisions).cpu(), torch.cat(relations).cpu()


def _arrays(module: PointerNetwork, encoded: Encoded) -> list[Tensor]:
    """In the order of `Pointers`."""
    on_input, on_state, input_bias, state_bias = module.decoder.parameters()
    inputs = encoded.paragraphs @ on_input.T + input_bias
    return [encoded.paragraphs, inputs, on_state, state_bias, encoded.start]
