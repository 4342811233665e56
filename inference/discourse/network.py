"""The `fast` recipe's network: it scores candidate nodes, and labels chosen ones."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from inference.discourse.features import (
    CANDIDATE_SIZE,
    CONTENT_SIZE,
    PARAGRAPH_SIZE,
    Features,
    Featuriser,
)
from inference.discourse.relations import CENTERS, RELATIONS

CANDIDATES_AT_ONCE = 20_000


class Candidates(NamedTuple):
    """Possible nodes in a batch of articles."""

    corners: Tensor  # [candidates, 4]: each side's first and last paragraph, counted over the batch
    described: Tensor  # [candidates, CANDIDATE_SIZE]

    @classmethod
    def of(cls, batch: Sequence[Features], posts: Sequence[Tensor]) -> "Candidates":
        """`posts` holds, per article, the fenceposts i, k and j as [3, candidates]."""
        corners, described, offset = [], [], 0
        for features, (i, k, j) in zip(batch, posts, strict=True):
            corners.append(torch.stack([i, k - 1, k, j - 1], dim=1) + offset)
            described.append(features.describe(i, k, j))
            offset += features.size
        return cls(torch.cat(corners), torch.cat(described))


class Head(nn.Module):
    """An MLP over a candidate's description and the states at its four corners."""

    def __init__(self, states: int, hidden: int, outputs: int, dropout: float) -> None:
        super().__init__()
        self.corners = nn.Linear(states, 4 * hidden, bias=False)
        self.described = nn.Linear(CANDIDATE_SIZE, hidden)
        self.output = nn.Sequential(nn.GELU(), nn.Dropout(dropout), nn.Linear(hidden, outputs))

    def forward(self, states: Tensor, candidates: Candidates) -> Tensor:
        hidden = self.described(candidates.described)
        # Projecting paragraphs before gathering them keeps the cubic part narrow.
        projections = self.corners(states).chunk(4, dim=1)
        for projected, corner in zip(projections, candidates.corners.T, strict=True):
            hidden = hidden + projected.index_select(0, corner)
        return self.output(hidden)  # type: ignore[no-any-return]


class Member(nn.Module):
    """One model of the ensemble."""

    def __init__(self, hidden: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.content_dropout = nn.Dropout(0.5)
        self.context = nn.GRU(PARAGRAPH_SIZE, hidden, bidirectional=True)
        self.structure = Head(2 * hidden + CONTENT_SIZE, hidden, 1, dropout)
        self.relation = Head(2 * hidden + CONTENT_SIZE, hidden, len(RELATIONS), dropout)
        # Per relation, logits over Center. They start at the relation's usual one.
        usual = [[4.0 * (c == r.usual_center) for c in CENTERS] for r in RELATIONS.values()]
        self.center = nn.Parameter(torch.tensor(usual))

    def read(self, batch: Sequence[Features]) -> Tensor:
        """[paragraphs of the batch, 2 * hidden + CONTENT_SIZE]"""
        packed = pack_sequence([features.paragraphs for features in batch], enforce_sorted=False)
        context = torch.cat(unpack_sequence(self.context(packed)[0]))
        content = torch.cat([features.content for features in batch])
        return torch.cat([self.dropout(context), self.content_dropout(content)], dim=1)


class Network(nn.Module):
    """Small enough that it always runs on the CPU, wherever the encoder does."""

    def __init__(self, *, width: int, members: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.featuriser = Featuriser(width)
        self.members = [Member(hidden, dropout) for _ in range(members)]
        self.ensemble = nn.ModuleList(self.members)

    def score(self, features: Features, posts: Tensor) -> tuple[Tensor, Tensor]:
        """The members' mean verdict on each candidate.

        First its score as a node of a tree, [candidates], then its probability of each
        relation, [candidates, relations].
        """
        read = [(member, member.read([features])) for member in self.members]
        scores, relations = [], []
        for part in torch.split(posts, CANDIDATES_AT_ONCE, dim=1):
            nodes = Candidates.of([features], [part])
            scores.append(torch.cat([m.structure(s, nodes) for m, s in read], dim=1).mean(dim=1))
            votes = torch.stack([m.relation(s, nodes).softmax(dim=1) for m, s in read])
            relations.append(votes.mean(dim=0))
        return torch.cat(scores), torch.cat(relations)

    def centers(self) -> Tensor:
        """Per relation, the index of its likeliest Center."""
        return torch.stack([m.center for m in self.members]).mean(dim=0).argmax(dim=1)
