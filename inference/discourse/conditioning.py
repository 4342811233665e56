"""The chart of each step of a parse, given the moves before it."""

import math

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from inference.discourse import chart
from inference.discourse.chart import TINY, Chart, Floats


class Trees:
    """The distribution over binary trees that some scores give (see `chart`).

    Earlier moves made a sequence and each of its units a node. Given that, the trees still open
    are exactly the trees over the units' own fenceposts. The scores are turned into probabilities
    once, so that a step needs no logarithms.
    """

    def __init__(self, scores: Floats, *, is_local: bool = False) -> None:
        """Local scores are the logs of `chart.choices_of` already."""
        rows = chart.candidates(len(scores) - 1)
        self._scores, self._choices = scores, np.zeros(scores.shape)
        self._choices[rows] = np.exp(scores[rows]) if is_local else chart.choices_of(scores)
        # The latest step's posts, its choices, and its chart with the bars that it had
        self._posts: list[int] = []
        self._among = self._choices
        self._latest: tuple[bytes, Chart] | None = None

    def given(self, posts: list[int], bars: Floats | None) -> Chart:
        """The chart over these posts, with the `bars` among them.

        It may lack the leaves' `spans`, and all `divisions` but the root's.
        """
        allowed = None if bars is None or not bars.any() else bars == 0
        key = b"" if allowed is None else allowed.tobytes()
        if posts != self._posts:
            self._move_to(posts)
        elif self._latest and self._latest[0] == key:
            return self._latest[1]
        solved = _solve(self._among, allowed) or chart.solve(_among(self._scores, posts), bars)
        self._latest = key, solved
        return solved

    def _move_to(self, posts: list[int]) -> None:
        gone = set(self._posts).difference(posts)
        if len(gone) == 1 == len(self._posts) - len(posts):
            self._among = _without(self._among, self._posts.index(gone.pop()))
        else:
            self._among = _among(self._choices, posts)
        self._posts = posts


def _among(cube: Floats, posts: list[int]) -> Floats:
    rows = np.array(posts)
    return cube[rows[:, None], rows].take(rows, axis=2)  # type: ignore[no-any-return]


def _without(cube: Floats, post: int) -> Floats:
    """Close the gap in place, from whichever side has less to move."""
    for _ in range(3):
        if 2 * post < len(cube):
            cube[1 : post + 1] = cube[:post]
            cube = cube[1:].transpose(1, 2, 0)
        else:
            cube[post:-1] = cube[post + 1 :]
            cube = cube[:-1].transpose(1, 2, 0)
    return cube


def _solve(choices: Floats, allowed: NDArray[np.bool_] | None) -> Chart | None:
    """Inside-outside on probabilities. None if the trees that are left are too unlikely for that.

    The tables are [width, i], and the candidates of one width are [k - i - 1, i]. So all their left
    children are a slice of a table, and all their right children a slanting view of it.
    """
    size = len(choices) - 1
    tables = np.zeros((3, size + 1, size + 1))  # the first is padding for the views
    _, flow, inside = tables
    table, row, cell = tables.strides
    by_i, by_k, by_j = choices.strides
    bands = as_strided(choices[0, 1:], choices.shape, (by_j, by_k, by_i + by_k + by_j))
    inside[1], ones, terms = 1, np.ones(size), []
    for width in range(2, size + 1):
        count = size + 1 - width
        offset = 2 * table + (width - 1) * row + cell
        rights = np.ndarray((width - 1, count), float, tables, offset, (cell - row, cell))
        terms.append(term := inside[1:width, :count] * rights)
        term *= bands[width, : width - 1, :count]
        totals = np.dot(ones[: width - 1], term, inside[width, :count])
        if allowed is not None:
            totals *= allowed.diagonal(width)
    if (total := inside[size, 0]) < math.sqrt(TINY):
        return None

    flow[size, 0], inverse = 1, 1 / (inside + TINY)
    for width in range(size, 2, -1):
        count, term = size + 1 - width, terms[width - 2]
        term *= flow[width, :count] * inverse[width, :count]
        offset = table + (width - 1) * row + cell
        lefts = flow[1:width, :count]
        rights = np.ndarray(term.shape, float, tables, offset, (cell - row, cell))
        lefts += term
        rights += term
    spans = np.ndarray(flow.shape, float, tables, table, (cell - row, row))
    return Chart(math.log(total), spans, terms[-1][:, 0] if size > 2 else np.ones(1))
