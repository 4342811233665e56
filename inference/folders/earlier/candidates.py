"""The layers with which both earlier parsers score candidate nodes, and their tables."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from inference.schemes import CENTERS, Scheme

CANDIDATES_AT_ONCE = 20_000
SHAPE_SIZE = 9

# From [3, candidates] of fenceposts to each one's score and its probability of each relation
Scorer = Callable[[Tensor], tuple[Tensor, Tensor]]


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


class CandidateMLP(nn.Module):
    """An MLP over a candidate's description and the states at its four corners."""

    def __init__(self, states: int, described: int, outputs: int, hidden: int) -> None:
        super().__init__()
        self.corners = nn.Linear(states, 4 * hidden, bias=False)
        self.described = nn.Linear(described, hidden)
        self.output = nn.Sequential(nn.GELU(), nn.Identity(), nn.Linear(hidden, outputs))

    def forward(self, states: Tensor, candidates: Candidates) -> Tensor:
        hidden = self.described(candidates.described)
        # Projecting paragraphs before gathering them keeps the cubic part narrow.
        projections = self.corners(states).chunk(4, dim=1)
        for projected, corner in zip(projections, candidates.corners.T, strict=True):
            hidden = hidden + projected.index_select(0, corner)
        return self.output(hidden)  # type: ignore[no-any-return]


def score_in_parts(scorer: Scorer, posts: Tensor) -> tuple[Tensor, Tensor]:
    scores, relations = zip(*map(scorer, torch.split(posts, CANDIDATES_AT_ONCE, 1)), strict=True)
    return torch.cat(scores), torch.cat(relations)


def label_tables(relations: Tensor, centers: Tensor, scheme: Scheme) -> dict[str, Any]:
    """The fields of `Tables`. `centers` has, per relation, logits over Center."""
    chances, best = relations.topk(min(3, len(scheme.labels)))
    barred = torch.tensor([[c not in label.centers for c in CENTERS] for label in scheme.labels])
    return {
        "relations": best.byte().numpy(),
        "chances": chances.half().numpy(),
        "centers": centers.masked_fill(barred, -torch.inf).argmax(dim=1).byte().numpy(),
        "scheme": scheme,
    }
