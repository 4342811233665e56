"""The chart of each step of a parse, given the moves before it."""

from collections.abc import Sequence

import numpy as np

from inference.discourse import chart
from inference.discourse.chart import Chart, Floats


class Trees:
    """The distribution over binary trees that some scores give (see `chart`).

    Earlier moves made a sequence and each of its units a node. Given that, the trees still open
    are exactly the trees over the units' own fenceposts.
    """

    def __init__(self, scores: Floats, *, is_local: bool = False) -> None:
        """Local scores are the logs of `chart.choices_of` already."""
        i, k, j = chart.candidates(len(scores) - 1)
        choices = np.zeros(scores.shape)
        choices[i, j, k] = np.exp(scores[i, k, j]) if is_local else chart.choices_of(scores)
        self._scores = scores
        self._cubes = [({post: post for post in range(len(scores))}, choices)]

    def given(self, posts: list[int], bars: Floats | None) -> Chart:
        """The chart over these fenceposts, with the `bars` among them."""
        allowed = None if bars is None or not bars.any() else (bars == 0).astype(float)
        solved = chart.solve_choices(self._choices(posts), allowed)
        return solved or chart.solve(_among(self._scores, posts), bars)

    def _choices(self, posts: list[int]) -> Floats:
        """A step mostly follows from the one before, whose cube is smaller than the whole."""
        if not self._cubes[-1][0].keys() >= set(posts):
            del self._cubes[1:]
        place, cube = self._cubes[-1]
        cube = _among(cube, [place[post] for post in posts])
        self._cubes[1:] = [({post: at for at, post in enumerate(posts)}, cube)]
        return cube


def _among(cube: Floats, posts: Sequence[int]) -> Floats:
    if len(posts) == len(cube):
        return cube
    rows = np.array(posts)
    return cube[rows[:, None], rows].take(rows, axis=2)
