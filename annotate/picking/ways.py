"""The ways to pick texts from a pool. They know no database, so a benchmark can measure them.

A way has a score for each text of the pool, by its row. Each pick takes one pass over them.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Reason = dict[str, Any]

UNFIT = -np.inf  # the score of a text that a way never picks
LIKELY = 0.15  # a label with a lower chance does not count as likely
PRIOR = 20  # how many finished labels the model's guesses for the whole pool count as
BITS = 10  # of the hash of a pair of characters
AT_ONCE = 500  # rows of vectors


class Way(ABC):
    @abstractmethod
    def scores(self) -> NDArray[Any]:
        """The highest is the next to pick."""

    @abstractmethod
    def take(self, row: int) -> Reason:
        """Why it is picked. The later scores may depend on it."""


def picks(way: Way, groups: ArrayLike) -> Iterator[tuple[int, Reason]]:
    """Rows, the best first and at most one of each group. A tie goes to the earlier row."""
    group_of = np.asarray(groups)
    is_open = np.ones(len(group_of), bool)
    while is_open.any():
        scores = np.where(is_open, way.scores(), UNFIT)
        if scores[row := int(scores.argmax())] == UNFIT:
            return
        is_open &= group_of != group_of[row]
        yield row, way.take(row)


class Highest(Way):
    def __init__(self, values: ArrayLike, reason: Callable[[int], Reason] = lambda _: {}) -> None:
        self._values, self._reason = np.asarray(values, float), reason

    def scores(self) -> NDArray[Any]:
        return self._values

    def take(self, row: int) -> Reason:
        return self._reason(row)


def most_disputed(counts: Sequence[tuple[int, int]]) -> Way:
    """From each text's decisions in dispute and in all. 6 of 6 comes before 1 of 1."""
    shares = [disputed / (total + 1) if disputed else UNFIT for disputed, total in counts]
    return Highest(shares, lambda row: {"disputed": counts[row][0], "decisions": counts[row][1]})


class RareLabels(Way):
    """A label is rare if it is used less than the mean. Each pick makes its labels less so."""

    def __init__(
        self,
        texts: Iterable[Iterable[tuple[str, float]]],
        names: Sequence[str],
        finished: Mapping[str, int],
    ) -> None:
        """A text is the chances of labels, at any of its places."""
        columns, rows = {name: at for at, name in enumerate(names)}, []
        guessed = np.zeros(len(names))
        for text in texts:
            rows.append(row := np.zeros(len(names)))
            for name, chance in text:
                if (at := columns.get(name)) is not None:
                    row[at] = max(row[at], chance)
                    guessed[at] += chance
        self._names, self._finished = names, [finished.get(name, 0) for name in names]
        self._used = self._finished + PRIOR * guessed / max(guessed.sum(), 1)
        chances = np.reshape(rows, (-1, len(names)))
        self._chances = chances * (chances >= LIKELY) * (self._used < self._used.mean())

    def scores(self) -> NDArray[Any]:
        best = (self._chances / (1 + self._used)).max(axis=1)
        return np.where(best > 0, best, UNFIT)

    def take(self, row: int) -> Reason:
        chances = self._chances[row]
        at = int((chances / (1 + self._used)).argmax())
        self._used += chances
        return {"label": self._names[at], "chance": float(chances[at]), "used": self._finished[at]}


class Variety(Way):
    """The text whose wording is least like that of any known or picked one."""

    def __init__(self, texts: Iterable[str], known: Iterable[str]) -> None:
        self._vectors, others = _vectors_of(texts), _vectors_of(known)
        usual = self._vectors.sum(axis=0) / max(len(self._vectors), 1)
        for part in (self._vectors, others):
            part -= usual  # stock phrases make no two texts alike
            part /= np.sqrt(np.einsum("ij,ij->i", part, part)).clip(min=1e-9)[:, None]
        self._likeness = np.zeros(len(self._vectors))
        for at in range(0, len(others), AT_ONCE):
            self._compare_with(others[at : at + AT_ONCE])

    def _compare_with(self, others: NDArray[np.float32]) -> None:
        self._likeness = np.maximum(self._likeness, (self._vectors @ others.T).max(axis=1))

    def scores(self) -> NDArray[Any]:
        return -self._likeness

    def take(self, row: int) -> Reason:
        reason = {"likeness": round(float(self._likeness[row]), 3)}
        self._compare_with(self._vectors[row : row + 1])
        return reason


def _vectors_of(texts: Iterable[str]) -> NDArray[np.float32]:
    """Which pairs of characters each text has, hashed with signs so that collisions cancel."""

    def vector(text: str) -> NDArray[Any]:
        codes = np.frombuffer(text.encode("utf-32-le"), "<u4")
        hashes = np.unique(codes[:-1] * np.uint32(0x9E3779B1) + codes[1:])
        hashes = (hashes ^ hashes >> 15) * np.uint32(0x85EBCA6B)
        signs = (hashes >> 31 - BITS & 1) * 2.0 - 1
        return np.bincount(hashes >> 32 - BITS, signs / math.sqrt(len(hashes) or 1), 2**BITS)

    return np.fromiter(map(vector, texts), np.dtype((np.float32, 2**BITS)))
