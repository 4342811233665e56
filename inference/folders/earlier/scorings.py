"""Scorings that list their candidates' scores in tables. The earlier parsers still make them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from inference.discourse.decoding import chart
from inference.discourse.decoding.chart import Floats, Indices
from inference.discourse.decoding.head_scoring import (
    Arrays,
    HeadScoring,
    pack_scheme,
    unpack_scheme,
)
from inference.discourse.decoding.pointers import Pointers
from inference.discourse.decoding.scoring import Family, Scoring
from inference.discourse.trees.tree import Node, Span
from inference.schemes import CENTERS, MCDTB, Scheme

MAX_DENSE = 150  # paragraphs


def read_earlier(arrays: Arrays) -> Scoring:
    """Below the paragraph, it is today's without links. One that names no scheme is of MCDTB's."""
    if "segments" in arrays:
        lacking = {f"{head}.described": arrays[f"{head}.first"][:0] for head in ("split", "labels")}
        lacking |= {"links": np.zeros((len(arrays["breaks"]), 0), int), "consensus": np.zeros(())}
        return HeadScoring.from_arrays(arrays | lacking)
    stored: dict[str, Any] = dict(arrays)
    stored["scheme"] = unpack_scheme(arrays["scheme"]) if "scheme" in arrays else MCDTB
    if "strengths" in arrays:
        return SparseScoring(**stored)
    pointing = [stored.pop(name) for name in Pointers._fields if name in arrays]
    count = int(stored.pop("size"))
    return DenseScoring(**stored, count=count, pointers=Pointers(*pointing) if pointing else None)


@dataclass(frozen=True, eq=False, kw_only=True)
class Tables(Scoring):
    """A row is a candidate node."""

    relations: NDArray[np.uint8]  # [rows, 3]: places in the scheme, likeliest first
    chances: NDArray[np.float16]  # [rows, 3]: their probabilities
    centers: NDArray[np.uint8]  # per relation, its index into CENTERS
    scheme: Scheme

    def label_rows(
        self, rows: Indices, families: Sequence[Family], confidences: Sequence[float]
    ) -> list[Node]:
        nodes = []
        for row, children, confidence in zip(rows, families, confidences, strict=True):
            ranked = zip(self.relations[row], self.chances[row].tolist(), strict=True)
            ranking = tuple((self.scheme.names[at], round(chance, 3)) for at, chance in ranked)
            center = CENTERS[self.centers[self.relations[row, 0]]]
            nodes.append(Node(children, ranking[0][0], center, confidence, ranking))
        return nodes

    def arrays(self) -> Arrays:
        stored = {field.name: getattr(self, field.name) for field in fields(self)}
        tables = {name: one for name, one in stored.items() if isinstance(one, np.ndarray)}
        return tables | {"scheme": pack_scheme(self.scheme)}

    def to_bytes(self) -> bytes:
        return safetensors.numpy.save(self.arrays())


@dataclass(frozen=True, eq=False, kw_only=True)
class DenseScoring(Tables):
    """Its rows are all of `chart.candidates`, and the whole article is one block."""

    count: int  # of paragraphs
    divisions: NDArray[np.float32]  # [rows]: its score as a node of a tree
    pointers: Pointers | None = None

    @property
    def size(self) -> int:
        return self.count

    @property
    def block_size(self) -> int:
        return self.count

    @cached_property
    def _chart(self) -> tuple[Floats, Floats]:
        cube = chart.to_cube(self.divisions.astype(np.float64), self.size)
        return cube, chart.solve(cube).inside

    def splits(self, i: Indices, k: Indices, j: Indices) -> Floats:
        cube, inside = self._chart
        return cube[i, k, j] + inside[i, k - i] + inside[k, j - k]  # type: ignore[no-any-return]

    def label_all(self, families: Sequence[Family], confidences: Sequence[float]) -> list[Node]:
        rows = [chart.row_of(i, k, j, self.size) for i, k, j in chart.candidates_of(families).T]
        return self.label_rows(np.array(rows), families, confidences)

    def arrays(self) -> Arrays:
        pointers = self.pointers._asdict() if self.pointers else {}
        return super().arrays() | {"size": np.asarray(self.size)} | pointers


def key_of(i: Indices, k: Indices, j: Indices, *, size: int) -> Indices:
    """In the order of keys, the divisions of one span are neighbours."""
    return (i * (size + 1) + j) * (size + 1) + k


@dataclass(frozen=True, eq=False, kw_only=True)
class SparseScoring(Tables):
    """Of an article with over MAX_DENSE paragraphs. A candidate with no row goes by its gap."""

    strengths: NDArray[np.floating]  # [posts]: the logit of dividing there, if there is no row
    usual: NDArray[np.int32]  # [posts]: the row of the likeliest node that divides there
    spans: NDArray[np.int32]  # [blocks, 2]
    keys: NDArray[np.int32]  # [rows], ascending: see `key_of`
    logits: NDArray[np.float32]  # [rows]

    @property
    def size(self) -> int:
        return len(self.strengths) - 1

    def splits(self, i: Indices, k: Indices, j: Indices) -> Floats:
        rows, is_scored = self._find(i, k, j)
        return np.where(is_scored, self.logits[rows], self.strengths[k]).astype(np.float64)

    def natural_blocks(self) -> set[Span]:
        return {(first, last) for first, last in self.spans.tolist()}

    def label_all(self, families: Sequence[Family], confidences: Sequence[float]) -> list[Node]:
        i, k, j = chart.candidates_of(families)
        rows, is_scored = self._find(i, k, j)
        return self.label_rows(np.where(is_scored, rows, self.usual[k]), families, confidences)

    def _find(self, i: Indices, k: Indices, j: Indices) -> tuple[Indices, NDArray[np.bool_]]:
        wanted = key_of(i, k, j, size=self.size).astype(np.int32)
        rows = self.keys.searchsorted(wanted).clip(max=len(self.keys) - 1)
        return rows, self.keys[rows] == wanted
