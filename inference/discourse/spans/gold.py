"""A right tree as something to learn from: for any span, where it should divide, and how."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from inference.discourse.decoding.blocks import depths_in
from inference.discourse.decoding.chart import Indices
from inference.discourse.decoding.head_scoring import classes_of
from inference.discourse.spans.layers import CandidateLayers, Candidates, Runs
from inference.discourse.trees.tree import Node, binarise
from inference.schemes import Scheme

UNLABELLED = -100
SMOOTHING = 0.05
MAX_RIVALS = 128  # posts that a right one is compared with, so that a deep tree costs no more

Division = tuple[int, int, int]  # fenceposts: the span (i, j) divides at k


class Gold(NamedTuple):
    """Exactly one node of a binary tree divides at each inner post."""

    depths: Indices  # [posts]: of that node
    classes: Indices  # [posts]: its place in `classes_of`

    @classmethod
    def of(cls, nodes: Sequence[Node], size: int, scheme: Scheme | None) -> "Gold":
        """With no scheme, it has no labels."""
        binary, classes = binarise(nodes), np.full(size + 1, UNLABELLED)
        if scheme:
            columns = {one: at for at, one in enumerate(classes_of(scheme))}
            for node in binary:
                classes[node.children[0][1]] = columns[node.relation, node.center]
        return cls(depths_in((node.span for node in binary), size), classes)

    @property
    def size(self) -> int:
        return len(self.depths) - 1

    def at(self, posts: Sequence[int]) -> "Gold":
        """The tree over fewer, larger leaves."""
        return Gold(self.depths[list(posts)], self.classes[list(posts)])

    def division(self, i: int, j: int) -> Division:
        """For a span that is not a node, this is the one that loses the fewest right nodes."""
        return i, i + 1 + int(self.depths[i + 1 : j].argmin()), j

    def divisions(self) -> list[Division]:
        found, waiting = [], [(0, self.size)]
        while waiting:
            i, j = waiting.pop()
            if j - i > 1:
                found.append(self.division(i, j))
                waiting += [(i, k := found[-1][1]), (k, j)]
        return found

    def of_wrong_spans(self, right: Sequence[Division], chance: random.Random) -> list[Division]:
        """For the children that a wrong division of each node would give: a parser meets those."""
        spans = set[tuple[int, int]]()
        for i, _, j in right:
            k = min(chance.choices(range(i + 1, j), k=3), key=self.depths.__getitem__)
            spans |= {(i, k), (k, j)}
        spans -= {(i, j) for i, _, j in right}
        return [self.division(i, j) for i, j in sorted(spans) if j - i > 1]


def new_chance() -> random.Random:
    """Drawn from torch's random numbers, which the training loop seeds."""
    return random.Random(int(torch.randint(2**62, ())))


class Targets:
    """The divisions and labels of a batch's trees."""

    def __init__(
        self, golds: Sequence[Gold], links: Sequence[Indices], runs: Runs, wrong_weight: float = 0
    ) -> None:
        chance, weights, taught = new_chance(), list[float](), list[list[Division]]()
        for gold in golds:
            right = gold.divisions()
            wrong = gold.of_wrong_spans(right, chance) if wrong_weight else []
            weights += [1.0] * len(right) + [wrong_weight] * len(wrong)
            taught.append(right + wrong)
        rivals = [[_rivals(*division) for division in divisions] for divisions in taught]
        counts = torch.tensor([len(rows) for of_tree in rivals for rows in of_tree])
        posts = [np.array([row for rows in of_tree for row in rows]).T for of_tree in rivals]
        self._rivals = Candidates.of(posts, links, runs)
        self._is_rival = torch.arange(int(counts.max())) < counts[:, None]
        self._right = Candidates.of([np.array(divisions).T for divisions in taught], links, runs)
        classes = np.concatenate([gold.classes for gold in golds])
        self._classes = torch.from_numpy(classes)[self._right.indices[1]]
        self._weights = torch.tensor(weights)

    def split_loss(self, layers: CandidateLayers, posts: Tensor) -> Tensor:
        table = torch.full(self._is_rival.shape, -torch.inf)
        table = table.masked_scatter(self._is_rival, layers(posts, self._rivals))
        return -table.log_softmax(dim=1)[:, 0] @ self._weights

    def label_loss(self, layers: CandidateLayers, posts: Tensor) -> Tensor:
        logits = layers(posts, self._right)
        losses = cross_entropy(logits, self._classes, reduction="none", label_smoothing=SMOOTHING)
        return losses @ self._weights


def _rivals(i: int, k: int, j: int) -> list[Division]:
    """The right division first."""
    step = 1 + (j - i) // MAX_RIVALS
    return [(i, post, j) for post in (*range(k, j, step), *range(k - step, i, -step))]
