"""The layers that both recipes are built from. Texts lie end to end, a row a leaf or post."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from inference.discourse.decoding.chart import Indices
from inference.discourse.decoding.head import Head, bucket
from inference.discourse.decoding.links import Links, describe

BUCKETS = 14


class Runs:
    """How the rows of several texts go into a padded batch, and come out of it."""

    def __init__(self, sizes: Sequence[int]) -> None:
        counts = np.array(sizes)
        total, starts, steps = (
            counts.sum(),
            counts.cumsum() - counts,
            np.arange(counts.max())[:, None],
        )
        owners = np.repeat(np.arange(len(counts)), counts)
        places = np.arange(total) - starts[owners]
        self.owners = torch.from_numpy(owners)
        self.first_posts = starts + np.arange(len(counts))
        # Rightward, then leftward. Row `total` is padding.
        self.inward = [
            torch.from_numpy(np.where(steps < counts, starts + order, total))
            for order in (steps, counts - 1 - steps)
        ]
        self.outward = [
            torch.from_numpy(order * len(counts) + owners)
            for order in (places, counts[owners] - 1 - places)
        ]
        rows = np.arange(total)
        self._around = [
            torch.from_numpy(np.insert(rows, at, total)) for at in (starts, starts + counts)
        ]

    def by_post(self, states: Tensor) -> Tensor:
        """[posts, 2 * width]: the states of the leaves on both sides of each post."""
        padded = pad(states, (0, 0, 0, 1))
        return torch.cat([padded.index_select(0, side) for side in self._around], dim=1)


class BiRNN(nn.Module):
    """Two networks on padded rows are faster than one that is bidirectional and packed."""

    def __init__(self, kind: type[nn.LSTM | nn.GRU], inputs: int, hidden: int) -> None:
        super().__init__()
        self.ways = nn.ModuleList([kind(inputs, hidden), kind(inputs, hidden)])

    def forward(self, rows: Tensor, runs: Runs) -> Tensor:
        """[rows, 2 * hidden]: rightward, then leftward."""
        padded, found = pad(rows, (0, 0, 0, 1)), []
        for way, inward, outward in zip(self.ways, runs.inward, runs.outward, strict=True):
            states = way(padded.index_select(0, inward.flatten()).view(*inward.shape, -1))[0]
            found.append(states.flatten(0, 1).index_select(0, outward))
        return torch.cat(found, dim=1)


class Candidates(NamedTuple):
    """Possible nodes, as `CandidateLayers` reads them."""

    indices: Tensor  # [5, candidates]: i, k and j among a batch's posts, and both widths' buckets
    flags: Tensor  # see `describe`

    @classmethod
    def of(cls, posts: Sequence[Indices], links: Sequence[Links], runs: Runs) -> "Candidates":
        """From each text's [3, candidates] of its own i, k and j."""
        shifted = np.hstack(
            [of_run + first for of_run, first in zip(posts, runs.first_posts, strict=True)]
        )
        indices = np.vstack([shifted, bucket(np.diff(shifted, axis=0), BUCKETS)])
        flags = np.vstack(
            [describe(table, *of_run) for of_run, table in zip(posts, links, strict=True)]
        )
        return cls(torch.from_numpy(indices), torch.from_numpy(flags))


class CandidateLayers(nn.Module):
    """A `Head` that can be trained."""

    def __init__(self, width: int, flags: int, hidden: int, outputs: int, dropout: float) -> None:
        super().__init__()
        self.posts = nn.Linear(width, 3 * hidden)
        self.widths = nn.Parameter(torch.zeros(2, BUCKETS, hidden))
        self.described = nn.Parameter(torch.zeros(flags, hidden))
        self.dropout = nn.Dropout(dropout)
        self.out = nn.Linear(hidden, outputs)

    def forward(self, posts: Tensor, candidates: Candidates) -> Tensor:
        """[candidates, outputs]"""
        hidden, tables = candidates.flags @ self.described, self.posts(posts).chunk(3, dim=1)
        for table, index in zip((*tables, *self.widths), candidates.indices, strict=True):
            hidden = hidden + table.index_select(0, index)
        return self.out(self.dropout(torch.relu(hidden)))  # type: ignore[no-any-return]


def to_head(members: Sequence[tuple[CandidateLayers, Tensor]], temperature: float = 1) -> Head:
    """One head that gives the mean of the members' logits. Each comes with its posts."""
    tables = zip(*(one.posts(posts).chunk(3, dim=1) for one, posts in members), strict=True)
    layers, share = [one for one, _ in members], 1 / len(members) / temperature
    arrays = (
        *(torch.cat(table, dim=1) for table in tables),
        torch.cat([one.widths for one in layers], dim=2),
        torch.cat([one.described for one in layers], dim=1),
        torch.cat([one.out.weight.T for one in layers]) * share,
        torch.stack([one.out.bias for one in layers]).sum(dim=0) * share,
    )
    return Head(*(array.numpy() for array in arrays)).halved()
