"""Finds the cases that are most like one, by their traits. It needs no model, and no training."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotate.projects.cases import TRAITS

Codes = NDArray[np.uint32]

NEIGHBOURS = 20
SHRINKAGE = 8.0  # cases: a trait that fewer share is taken to say little of the label
RARITY = 0.04  # what a trait counts for by being rare, beside what it says of the label


def encode(traits: Sequence[Sequence[str]]) -> Codes:
    """[cases, TRAITS]. 0 is a trait that a case does not have."""
    codes = np.zeros((len(traits), TRAITS), "<u4")
    for row, of_case in zip(codes, traits, strict=True):
        row[: len(of_case)] = [zlib.crc32(trait.encode()) for trait in of_case]
    return codes


def _code(label: str) -> int:
    return zlib.crc32(label.encode())


def pack(codes: Codes, labels: Sequence[str]) -> bytes:
    """A label is stored by its name, since its place in the scheme can change."""
    return np.column_stack([codes, np.array(list(map(_code, labels)), "<u4")]).tobytes()


class Neighbour(NamedTuple):
    row: int
    label: int
    weight: float  # from 0 to 1, which is the likest's


class Cases:
    """Those of some entries that have one of `names`, each with its label's place among them."""

    def __init__(self, packed: Sequence[bytes], names: Sequence[str]) -> None:
        table = np.frombuffer(b"".join(packed), "<u4").reshape(-1, TRAITS + 1)
        sizes = [len(one) // (4 * (TRAITS + 1)) for one in packed]
        rows, self.labels = (table[:, -1:] == np.array(list(map(_code, names)), "<u4")).nonzero()
        self.codes = table[rows, :-1]
        self.owners = np.repeat(np.arange(len(packed)), sizes)[rows]  # places in `packed`
        self.numbers = rows - np.cumsum([0, *sizes])[self.owners]
        self._prior = np.bincount(self.labels, minlength=1) / max(len(rows), 1)

    def like(self, codes: Codes, *, besides: int = -1) -> list[Neighbour]:
        """The likest first, of other owners than `besides`.

        A shared trait counts by how far the labels of those who share it differ from everyone's.
        """
        shared = (self.codes == codes) & (codes != 0) & (self.owners != besides)[:, None]
        rows, traits = shared.nonzero()
        width, prior = len(self._prior), self._prior
        counts = np.bincount(traits * width + self.labels[rows], minlength=TRAITS * width)
        counts = counts.reshape(TRAITS, width)
        totals = counts.sum(axis=1)
        shares = (counts + SHRINKAGE * prior) / (totals[:, None] + SHRINKAGE)
        telling = (shares * np.log((shares + 1e-9) / (prior + 1e-9))).sum(axis=1)
        weights = telling + RARITY * np.log((len(self.labels) + 2) / (totals + 1))
        scores = np.bincount(rows, weights[traits], minlength=len(self.labels))
        best = (
            np.argpartition(-scores, min(NEIGHBOURS, len(scores) - 1))[:NEIGHBOURS]
            if len(scores)
            else rows
        )
        best = sorted(
            (row for row in best.tolist() if scores[row] > 0), key=lambda row: (-scores[row], row)
        )
        return [
            Neighbour(row, int(self.labels[row]), scores[row] / scores[best[0]]) for row in best
        ]
