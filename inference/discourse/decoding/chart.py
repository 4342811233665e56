"""Exact probabilities over all binary trees (a tree CRF), by inside-outside.

Indices here are fenceposts: post p stands after paragraph p, so (i, j) covers paragraphs
i+1..j. `scores[i, k, j]` scores the node (i, j) divided at k, and a tree's probability is
proportional to the exponential of the sum of its nodes' scores.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

IMPOSSIBLE = -1e9  # finite, so that a span with no possible division yields no NaN


class Chart(NamedTuple):
    inside: Floats  # [i, width]: the log of the sum over that span's trees
    spans: Floats  # [i, j]: the probability that (i, j) is a node
    divisions: Floats  # per row of `candidates`: that (i, j) is a node and is divided at k


@lru_cache(maxsize=32)
def candidates(size: int) -> tuple[Indices, Indices, Indices]:
    """Every i < k < j, narrowest first; the root's size - 1 divisions come last."""
    rows = [np.zeros((3, 0), np.intp)]
    for width in range(2, size + 1):
        i = np.arange(size - width + 1)[:, None]
        posts = np.broadcast_arrays(i, i + np.arange(1, width), i + width)
        rows.append(np.stack(posts).reshape(3, -1))
    i, k, j = np.concatenate(rows, axis=1)
    return i, k, j


def row_of(i: int, k: int, j: int, size: int) -> int:
    """Where (i, k, j) is among `candidates`."""
    narrower = sum((size - width + 1) * (width - 1) for width in range(2, j - i))
    return narrower + i * (j - i - 1) + k - i - 1


def candidates_of(families: Sequence[Sequence[tuple[int, int]]]) -> Indices:
    """[3, nodes] of i, k and j, from each node's children. A list is judged by its first gap."""
    return np.array(
        [(children[0][0] - 1, children[0][1], children[-1][1]) for children in families]
    ).T


def log_softmax(logits: Floats, groups: Indices) -> Floats:
    """Over each run of rows that have the same number in `groups`."""
    is_first = np.diff(groups, prepend=-1) != 0
    starts, run = np.flatnonzero(is_first), is_first.cumsum() - 1
    return logits - np.logaddexp.reduceat(logits, starts)[run]  # type: ignore[no-any-return]


def to_cube(values: Floats, size: int) -> Floats:
    """Lay out one value per row of `candidates` as [i, k, j]."""
    cube = np.zeros((size + 1,) * 3)
    cube[candidates(size)] = values
    return cube


def solve(scores: Floats, bars: Floats | None = None) -> Chart:
    """`bars[i, j]` is added to the score of the node (i, j), wherever it divides."""
    inside, choices = _inside(scores, bars)
    size = len(scores) - 1
    flow_from, flow_to = np.zeros((2, size + 1, size + 1))  # laid out as in `_inside`
    flow_from[0, size] = 1
    for width in range(size, 1, -1):
        count = size - width + 1
        flow = choices[width - 2]
        flow *= (flow_from[:count, width] + flow_to[width:, width])[:, None]
        flow_from[:count, 1:width] += flow
        flow_to[width:, width - 1 : 0 : -1] += flow
    i, j = _spans(size)
    spans = np.zeros((size + 1, size + 1))
    spans[i, j] = flow_from[i, j - i] + flow_to[j, j - i]
    return Chart(inside, spans, np.concatenate(choices, axis=None))


@lru_cache(maxsize=32)
def _spans(size: int) -> tuple[Indices, ...]:
    return np.triu_indices(size + 1, 1)


def _inside(scores: Floats, bars: Floats | None) -> tuple[Floats, list[Floats]]:
    """`Chart.inside`, and per width how likely each span is to divide where."""
    size = len(scores) - 1
    # A span's entry is kept twice, as [i, width] and as [j, width]. The left children of all spans
    # of one width are then a slice of the first, and the right children a slice of the second.
    inside_from, inside_to = np.zeros((2, size + 1, size + 1))
    choices = []
    for width in range(2, size + 1):
        count = size - width + 1
        # [count, width - 1]
        totals = inside_from[:count, 1:width] + inside_to[width:, width - 1 : 0 : -1]
        totals += _band(scores, width)
        best = totals.max(axis=1, keepdims=True)
        weights = np.exp(totals - best)
        mass = weights.sum(axis=1, keepdims=True)
        inside = (best + np.log(mass))[:, 0] + (0 if bars is None else bars.diagonal(width))
        inside_from[:count, width] = inside_to[width:, width] = inside
        choices.append(weights / mass)
    return inside_from, choices


def _band(scores: Floats, width: int) -> Floats:
    """A view whose [i, d] is scores[i, i + 1 + d, i + width]."""
    shape, strides = (len(scores) - width, width - 1), (sum(scores.strides), scores.strides[1])
    return as_strided(scores[0, 1:, width:], shape, strides, writeable=False)
