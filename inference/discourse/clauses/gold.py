"""A right tree as something to learn from: for any span, where it should divide, and how."""

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy

from inference.discourse.clauses.scorer import Scorer
from inference.discourse.long.blocks import depths_in
from inference.discourse.tree import Node, binarise

STRAY_WEIGHT = 0.5
SMOOTHING = 0.05

Spans = list[tuple[int, int]]  # as fenceposts


class Gold(NamedTuple):
    """Exactly one node of a binary tree divides at each inner post."""

    depths: NDArray[np.intp]  # [posts]: of that node
    classes: Tensor  # [posts]: its relation and Center

    @classmethod
    def of(cls, nodes: Sequence[Node], size: int, columns: Mapping[tuple[str, int], int]) -> "Gold":
        binary, classes = binarise(nodes), [0] * (size + 1)
        for node in binary:
            classes[node.children[0][1]] = columns[node.relation, node.center]
        return cls(depths_in((node.span for node in binary), size), torch.tensor(classes))

    def at(self, posts: Sequence[int]) -> "Gold":
        """The tree over fewer, larger leaves."""
        return Gold(self.depths[list(posts)], self.classes[list(posts)])

    def division(self, i: int, j: int) -> int:
        """For a span that is not a node, this is the post that loses the fewest right nodes."""
        return i + 1 + int(self.depths[i + 1 : j].argmin())

    def spans(self) -> Spans:
        found, waiting = [], [(0, len(self.depths) - 1)]
        while waiting:
            i, j = waiting.pop()
            if j - i > 1:
                found.append((i, j))
                waiting += [(i, k := self.division(i, j)), (k, j)]
        return found

    def strays(self, spans: Spans, chance: random.Random) -> Spans:
        """The children that a wrong division of each node would give: a parser meets those too."""
        found = []
        for i, j in spans:
            if j - i > 2:
                k = min(chance.choices(range(i + 1, j), k=3), key=self.depths.__getitem__)
                found += [(i, k), (k, j)]
        return sorted({(i, j) for i, j in found if j - i > 1}.difference(spans))


def tree_loss(scorer: Scorer, posts: Tensor, gold: Gold, chance: random.Random | None) -> Tensor:
    """Summed over the nodes, and with a `chance` over some strays as well."""
    right = gold.spans()
    spans = right + (gold.strays(right, chance) if chance else [])
    i, j = torch.tensor(spans).T
    k = torch.tensor([gold.division(*span) for span in spans])
    # Every inner post of every span, end to end.
    counts = j - i - 1
    owner, firsts = torch.repeat_interleave(counts), counts.cumsum(0) - counts
    steps = torch.arange(len(owner)) - firsts[owner]
    logits = scorer.split(posts, torch.stack([i[owner], i[owner] + 1 + steps, j[owner]]))[:, 0]
    table = logits.new_full((len(spans), int(counts.max())), -torch.inf)
    splits = cross_entropy(table.index_put((owner, steps), logits), k - i - 1, reduction="none")
    guesses = scorer.labels(posts, torch.stack([i, k, j]))
    labels = cross_entropy(guesses, gold.classes[k], reduction="none", label_smoothing=SMOOTHING)
    losses = splits + labels
    return losses[: len(right)].sum() + STRAY_WEIGHT * losses[len(right) :].sum()
