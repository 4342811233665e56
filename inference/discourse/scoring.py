"""All that the network has to say about one article. Building trees from it needs no torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from inference.discourse import chart
from inference.discourse.long.scoring import LongScoring
from inference.discourse.long.sparse import SparseScoring
from inference.discourse.packing import RANKED, pack_scheme, unpack_scheme
from inference.discourse.pointers import Pointers
from inference.discourse.tree import Node, Span
from inference.schemes import CENTERS, MCDTB, Scheme

__all__ = ["MAX_DENSE", "RANKED", "AnyScoring", "Scoring"]

# Scoring every candidate is cubic in the number of paragraphs, and decoding quartic.
MAX_DENSE = 150


@dataclass(frozen=True, eq=False)
class Scoring:
    """A row is one of `chart.candidates`. It is 13 bytes: 17 KB at 20 paragraphs, 7 MB at 150."""

    size: int
    divisions: NDArray[np.float32]  # [rows]: its score as a node of a tree
    relations: NDArray[np.uint8]  # [rows, RANKED]: the scheme's labels, likeliest first
    chances: NDArray[np.float16]  # [rows, RANKED]: their probabilities
    centers: NDArray[np.uint8]  # per relation, its index into CENTERS
    pointers: Pointers | None = None  # of the `paper` recipe: they make the moves
    scheme: Scheme = MCDTB

    @cached_property
    def cube(self) -> chart.Floats:
        return chart.to_cube(self.divisions.astype(np.float64), self.size)

    def label(self, children: tuple[Span, ...], confidence: float) -> Node:
        """The node with its likeliest relation. A list is judged by its first gap."""
        (first, gap), (_, last) = children[0], children[-1]
        row = chart.row_of(first - 1, gap, last, self.size)
        ranked = tuple(
            (self.scheme.names[index], round(float(chance), 3))
            for index, chance in zip(self.relations[row], self.chances[row], strict=True)
        )
        center = CENTERS[self.centers[self.relations[row, 0]]]
        return Node(children, ranked[0][0], center, confidence, ranked)

    def label_all(
        self, families: Sequence[tuple[Span, ...]], confidences: Sequence[float]
    ) -> list[Node]:
        return [self.label(*node) for node in zip(families, confidences, strict=True)]

    def to_bytes(self) -> bytes:
        names = ("size", "divisions", "relations", "chances", "centers")
        arrays = {name: np.asarray(getattr(self, name)) for name in names}
        arrays["scheme"] = pack_scheme(self.scheme)
        return safetensors.numpy.save(arrays | (self.pointers._asdict() if self.pointers else {}))

    @classmethod
    def from_bytes(cls, data: bytes) -> "AnyScoring":
        """Whichever kind was stored."""
        arrays = safetensors.numpy.load(data)
        if "segments" in arrays:
            return LongScoring.from_arrays(arrays)
        if "strengths" in arrays:
            return SparseScoring.from_arrays(arrays)
        scheme = unpack_scheme(arrays.pop("scheme", None))
        pointing = [arrays.pop(name) for name in Pointers._fields if name in arrays]
        pointers = Pointers(*pointing) if pointing else None
        return cls(int(arrays.pop("size")), **arrays, pointers=pointers, scheme=scheme)


AnyScoring = Scoring | LongScoring | SparseScoring
