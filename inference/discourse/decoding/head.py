"""The last layers of a network, which NumPy applies to any candidate node on demand."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inference.discourse.decoding.chart import Indices, candidates, to_cube
from inference.discourse.decoding.links import Links, describe

Numbers = NDArray[np.floating]

AT_ONCE = 128  # candidates, whose hidden vectors then stay in the processor's cache


def bucket(widths: Indices, count: int) -> Indices:
    """Two buckets for each doubling."""
    return np.minimum(count - 1, 2 * np.log2(widths)).astype(np.intp)  # type: ignore[no-any-return]


class Head(NamedTuple):
    """An MLP over a candidate (i, k, j), with its first layer already applied to each fencepost."""

    first: Numbers  # [posts, hidden]: what a post adds as i,
    middle: Numbers  # as k,
    last: Numbers  # and as j
    widths: Numbers  # [2, buckets, hidden]: what the left and the right child's width add
    described: Numbers  # [DESCRIPTION_SIZE, hidden]: what each flag of `describe` adds
    out: Numbers  # [hidden, outputs]
    bias: Numbers  # [outputs]

    def __call__(self, links: Links, i: Indices, k: Indices, j: Indices) -> Numbers:
        """[candidates, outputs] of logits."""
        left, right = (bucket(widths, self.widths.shape[1]) for widths in (k - i, j - k))
        tables = self.first, self.middle, self.last, *self.widths
        used = len(self.described) * self.described.any()  # an earlier model has only zeros there
        flags = describe(links if used else links[:, :0], i, k, j)
        logits = np.empty((len(i), len(self.bias)), np.float32)
        for start in range(0, len(i), AT_ONCE):
            rows = slice(start, start + AT_ONCE)
            hidden = flags[rows] @ self.described[:used]
            for table, index in zip(tables, (i, k, j, left, right), strict=True):
                hidden += table.take(index[rows], axis=0)
            logits[rows] = np.maximum(hidden, 0, out=hidden) @ self.out
        return logits + self.bias

    def halved(self) -> "Head":
        """As it is stored."""
        return Head(*(np.ascontiguousarray(array, np.float16) for array in self))

    def widened(self) -> "Head":
        """As it is applied: with the stored values, so that storing changes no parse."""
        return Head(*(array.astype(np.float32) for array in self.halved()))

    def tabulated(self, links: Links) -> "Table":
        return Table(self.widened()(links, *candidates(len(links) - 1)).astype(np.float16))


class Table(NamedTuple):
    """A head's answer for every candidate. For a news article, it is a twentieth of the size."""

    logits: Numbers  # [`candidates`, outputs]

    def __call__(self, links: Links, i: Indices, k: Indices, j: Indices) -> Numbers:
        rows = to_cube(np.arange(len(self.logits), dtype=float), len(links) - 1)[i, k, j]
        return self.logits[rows.astype(np.intp)].astype(np.float32)

    def widened(self) -> "Table":
        return self
