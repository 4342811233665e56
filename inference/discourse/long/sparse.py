"""What a network has to say about an article with too many paragraphs to score every candidate."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from inference.discourse.chart import Floats, Indices, candidates_of
from inference.discourse.long.blocks import Divider
from inference.discourse.long.labels import ranked_nodes
from inference.discourse.packing import Arrays, pack_scheme, unpack_scheme
from inference.discourse.tree import Node, Span
from inference.schemes import CENTERS, Scheme


def key_of(i: Indices, k: Indices, j: Indices, *, size: int) -> Indices:
    """In the order of keys, the divisions of one span are neighbours."""
    return (i * (size + 1) + j) * (size + 1) + k


@dataclass(frozen=True, eq=False)
class SparseScoring(Divider):
    """A row is a candidate that was scored. Any other is judged by its gap alone."""

    strengths: NDArray[np.float32]  # [posts]: the logit of dividing there, if there is no row
    usual: NDArray[np.int32]  # [posts]: the row of the likeliest node that divides there
    spans: NDArray[np.int32]  # [blocks, 2]
    keys: NDArray[np.int32]  # [rows], ascending: see `key_of`
    logits: NDArray[np.float32]  # [rows]
    relations: NDArray[np.uint8]  # these three as in `Scoring`
    chances: NDArray[np.float16]
    centers: NDArray[np.uint8]
    scheme: Scheme

    @property
    def size(self) -> int:
        return len(self.strengths) - 1

    def splits(self, i: Indices, k: Indices, j: Indices) -> Floats:
        rows, is_scored = self._find(i, k, j)
        return np.where(is_scored, self.logits[rows], self.strengths[k]).astype(np.float64)

    def natural_blocks(self) -> set[Span]:
        return {(first, last) for first, last in self.spans.tolist()}

    def label_all(
        self, families: Sequence[tuple[Span, ...]], confidences: Sequence[float]
    ) -> list[Node]:
        i, k, j = candidates_of(families)
        rows, is_scored = self._find(i, k, j)
        rows = np.where(is_scored, rows, self.usual[k])
        best, chances = self.relations[rows], self.chances[rows]
        nuclei = np.take(CENTERS, self.centers[best[:, 0]])
        return ranked_nodes(families, confidences, best, chances, nuclei, self.scheme)

    def _find(self, i: Indices, k: Indices, j: Indices) -> tuple[Indices, NDArray[np.bool_]]:
        wanted = key_of(i, k, j, size=self.size).astype(np.int32)
        rows = self.keys.searchsorted(wanted).clip(max=len(self.keys) - 1)
        return rows, self.keys[rows] == wanted

    def to_bytes(self) -> bytes:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        return safetensors.numpy.save(arrays | {"scheme": pack_scheme(self.scheme)})

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "SparseScoring":
        own = {name: array for name, array in arrays.items() if name != "scheme"}
        return cls(**own, scheme=unpack_scheme(arrays["scheme"]))
