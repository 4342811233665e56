"""Exact probabilities over all binary trees (a tree CRF), by inside-outside.

Indices here are fenceposts: post p stands after paragraph p, so (i, j) covers paragraphs
i+1..j. `scores[i, k, j]` scores the node (i, j) divided at k, and a tree's probability is
proportional to the exponential of the sum of its nodes' scores.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

IMPOSSIBLE = -1e9  # finite, so that a span with no possible division yields no NaN


class Chart(NamedTuple):
    log_total: float  # the log of the sum over trees
    spans: Floats  # [i, j]: the probability that (i, j) is a node
    divisions: Floats  # per row of `candidates`: that (i, j) is a node and is divided at k


def _by_width(size: int) -> Iterator[tuple[Indices, Indices, Indices]]:
    """For each width from 2 up: i as [spans, 1], k as [spans, width - 1], j as [spans, 1]."""
    for width in range(2, size + 1):
        i = np.arange(size - width + 1)[:, None]
        yield i, i + np.arange(1, width), i + width


@lru_cache(maxsize=32)
def candidates(size: int) -> tuple[Indices, Indices, Indices]:
    """Every i < k < j, narrowest first; the root's size - 1 divisions come last."""
    rows = [np.stack(np.broadcast_arrays(*posts)).reshape(3, -1) for posts in _by_width(size)]
    i, k, j = np.concatenate(rows, axis=1)
    return i, k, j


def to_cube(values: Floats, size: int) -> Floats:
    """Lay out one value per row of `candidates` as [i, k, j]."""
    cube = np.zeros((size + 1,) * 3)
    cube[candidates(size)] = values
    return cube


def solve(scores: Floats) -> Chart:
    size = len(scores) - 1
    inside = np.zeros((size + 1, size + 1))
    choices = []
    for i, k, j in _by_width(size):
        # [spans, width - 1]
        totals = scores[i, k, j] + inside[i, k] + inside[k, j]
        best = totals.max(axis=1, keepdims=True)
        weights = np.exp(totals - best)
        mass = weights.sum(axis=1, keepdims=True)
        inside[i, j] = best + np.log(mass)
        choices.append((i, k, j, weights / mass))

    spans = np.zeros_like(inside)
    spans[0, size] = 1
    divisions = []
    for i, k, j, choice in reversed(choices):
        flow = spans[i, j] * choice
        spans[i, k] += flow
        spans[k, j] += flow
        divisions.append(flow.ravel())
    return Chart(float(inside[0, size]), spans, np.concatenate(divisions[::-1]))
