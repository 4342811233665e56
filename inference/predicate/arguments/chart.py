"""Sums over every way to lay arguments side by side in a window, in time linear in its length.

An argument's score is its first character's score for starting its role, its last one's for ending
it, and each one's for being inside it. A set of arguments is as likely as exp of its scores' sum.
"""

from collections.abc import Iterator

import numpy as np

from inference.predicate.arguments.windows import Array

START, INSIDE, END = range(3)
BARRED = -1e4


class Chart:
    def __init__(self, scores: Array, is_free: Array) -> None:
        """`scores` is [windows, characters, roles, 3]."""
        self.scores = scores = scores.astype(np.float64)
        scores[~is_free, :, INSIDE] = BARRED
        closed, opened = _sweep(np.concatenate([scores, scores[:, ::-1, :, ::-1]]))
        count = len(scores)
        # [windows, characters + 1]: over all that can lie before each gap, and after it
        self._before, self._after = closed[:count], closed[count:, ::-1]
        self.totals = self._before[:, -1]
        # [windows, characters, roles]: the chance that an argument starts here, and that one ends
        totals = self.totals[:, None, None]
        starts = self._before[:, :-1, None] + scores[..., START] + opened[count:, ::-1]
        ends = opened[:count] + scores[..., END] + self._after[:, 1:, None]
        self._starts, self._ends = np.exp(starts - totals), np.exp(ends - totals)

    def expected(self) -> Array:
        """The chance that each of the scores is counted, which is the gradient of `totals`."""
        inside = (self._starts - self._ends).cumsum(axis=1) + self._ends
        return np.stack([self._starts, inside, self._ends], axis=-1)

    def likely(self, row: int, least: float) -> Iterator[tuple[int, int, int, float]]:
        """The role, start, end and chance of each argument that has the `least` chance or more."""
        for first, role in np.argwhere(self._starts[row] >= least).tolist():
            scores = self.scores[row, first:, role]
            sums = scores[0, START] + scores[:, INSIDE].cumsum() + scores[:, END]
            around = self._before[row, first] + self._after[row, first + 1 :]
            chances = np.exp(sums + around - self.totals[row])
            for last in np.flatnonzero(chances >= least).tolist():
                yield role, first, first + last + 1, float(chances[last])


def _sweep(scores: Array) -> tuple[Array, Array]:
    """Log sums from the left: up to each gap, and up to each character inside each role."""
    count, length, roles, _ = scores.shape
    closed, opened = np.zeros([count, length + 1]), np.full([count, length + 1, roles], -np.inf)
    for at in range(length):
        start, inside, end = scores[:, at].transpose(2, 0, 1)
        opened[:, at + 1] = np.logaddexp(opened[:, at], closed[:, at, None] + start) + inside
        ending = np.logaddexp.reduce(opened[:, at + 1] + end, axis=1)
        closed[:, at + 1] = np.logaddexp(closed[:, at], ending)
    return closed, opened[:, 1:]
