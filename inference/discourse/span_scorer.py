"""Scores and labels candidate nodes from their paragraphs' vectors. Both recipes use it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from inference.discourse import chart
from inference.discourse.pointers import Pointers
from inference.discourse.scoring import RANKED, Scoring
from inference.discourse.tree import Node, Span, binarise
from inference.schemes import CENTERS, MCDTB, Scheme

CANDIDATES_AT_ONCE = 20_000
SHAPE_SIZE = 9


def fenceposts(pairs: Iterable[Sequence[Span]]) -> Tensor:
    """Binary nodes, given by their children, as [3, nodes] of i, k and j (see `chart`)."""
    return torch.tensor([(left[0] - 1, left[1], right[1]) for left, right in pairs]).T


def all_fenceposts(size: int) -> Tensor:
    return torch.from_numpy(np.stack(chart.candidates(size)))


def shape(posts: Tensor, size: int) -> Tensor:
    """[candidates, SHAPE_SIZE]: how large each side is, and where."""
    i, k, j = posts
    left, right = k - i, j - k
    sides = [left.log(), right.log(), left == 1, right == 1, i == 0, j == size]
    return torch.stack([*sides, i / size, k / size, j / size], dim=1)


class Candidates(NamedTuple):
    """Possible nodes."""

    corners: Tensor  # [candidates, 4]: each side's first and last paragraph, from 0
    described: Tensor  # [candidates, features]

    @classmethod
    def at(cls, posts: Tensor, described: Tensor) -> "Candidates":
        i, k, j = posts
        return cls(torch.stack([i, k - 1, k, j - 1], dim=1), described)

    def pick(self, rows: Tensor) -> "Candidates":
        return Candidates(self.corners[rows], self.described[rows])


class CandidateMLP(nn.Module):
    """An MLP over a candidate's description and the states at its four corners."""

    def __init__(
        self, states: int, described: int, outputs: int, *, hidden: int, dropout: float
    ) -> None:
        super().__init__()
        self.corners = nn.Linear(states, 4 * hidden, bias=False)
        self.described = nn.Linear(described, hidden)
        self.output = nn.Sequential(nn.GELU(), nn.Dropout(dropout), nn.Linear(hidden, outputs))

    def forward(self, states: Tensor, candidates: Candidates) -> Tensor:
        hidden = self.described(candidates.described)
        # Projecting paragraphs before gathering them keeps the cubic part narrow.
        projections = self.corners(states).chunk(4, dim=1)
        for projected, corner in zip(projections, candidates.corners.T, strict=True):
            hidden = hidden + projected.index_select(0, corner)
        return self.output(hidden)  # type: ignore[no-any-return]


def center_table(scheme: Scheme = MCDTB) -> nn.Parameter:
    """Per relation, logits over Center. They start at the relation's usual one."""
    usual = [[4.0 * (c == label.center) for c in CENTERS] for label in scheme.labels]
    return nn.Parameter(torch.tensor(usual))


class Gold(NamedTuple):
    """An article's right tree, binarised. Each tensor has one entry per node."""

    size: int
    rows: Tensor  # among `chart.candidates`
    relations: Tensor
    centers: Tensor

    @classmethod
    def of(cls, tree: Sequence[Node], scheme: Scheme = MCDTB) -> "Gold":
        nodes = binarise(tree)
        return cls.of_structure(nodes)._replace(
            relations=torch.tensor([scheme.index(node.relation) for node in nodes]),
            centers=torch.tensor([CENTERS.index(node.center) for node in nodes]),
        )

    @classmethod
    def of_structure(cls, tree: Sequence[Node]) -> "Gold":
        """Without its labels."""
        nodes = binarise(tree)
        size, posts = len(nodes) + 1, fenceposts(node.children for node in nodes).T.tolist()
        rows = torch.tensor([chart.row_of(i, k, j, size) for i, k, j in posts])
        return cls(size, rows, torch.empty(0), torch.empty(0))


def tree_loss(scores: Tensor, gold: Gold) -> Tensor:
    """The negative log-probability of the right tree among all trees.

    The gradient of the log of their sum is each candidate's probability. The chart gives both,
    so autograd need not follow the dynamic program.
    """
    solved = chart.solve(chart.to_cube(scores.detach().double().numpy(), gold.size))
    slope = torch.from_numpy(solved.divisions).float()
    return solved.log_total + (scores - scores.detach()) @ slope - scores[gold.rows].sum()


def to_scoring(
    size: int,
    divisions: Tensor,
    relations: Tensor,
    centers: Tensor,
    pointers: Pointers | None = None,
    *,
    scheme: Scheme = MCDTB,
) -> Scoring:
    """From each candidate's score and probability of each relation, and a `center_table`."""
    chances, best = relations.topk(min(RANKED, len(scheme.labels)))
    barred = torch.tensor([[c not in label.centers for c in CENTERS] for label in scheme.labels])
    return Scoring(
        size,
        divisions.cpu().numpy(),
        best.byte().cpu().numpy(),
        chances.half().cpu().numpy(),
        centers.cpu().masked_fill(barred, -torch.inf).argmax(dim=1).byte().numpy(),
        pointers,
        scheme,
    )
