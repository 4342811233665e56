"""The stretch of a sentence that is read for one head, and where each character stands to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inference.predicate.segmenting import Offsets, fragments
from inference.predicate.units import Unit

Array = NDArray[Any]

BEFORE, AFTER = 160, 112  # characters on each side of the head, at most
BEYOND = 24  # and after its unit
DISTANCES = np.array([1, 2, 3, 4, 6, 9, 14, 22, 35, 60])  # where each class of distance begins
FARTHEST = 4  # fragments, or units
IN_HEAD = 2
# The number of classes of each column of `Window.places`.
CLASSES = (5, 2 * len(DISTANCES) + 1, 2 * FARTHEST + 1, 2 * FARTHEST + 1, 2)
FIRST_CLASSES = np.cumsum([0, *CLASSES[:-1]])


@dataclass(frozen=True)
class Window:
    span: Offsets
    places: Array  # [characters, len(CLASSES)], numbered in one run

    def __len__(self) -> int:
        return len(self.places)


def windows_of(text: str, units: Sequence[Unit]) -> list[Window | None]:
    """One for each unit that has a head."""
    positions = np.arange(len(text))
    fragment_at = np.searchsorted([end for _, end in fragments(text)], positions, side="right")
    unit_at = np.searchsorted([unit.end for unit in units], positions, side="right")
    is_head = np.zeros(len(text), dtype=int)
    for unit in units:
        is_head[slice(*unit.head or (0, 0))] = 1

    def window(unit: Unit, start: int, end: int) -> Window:
        span = max(0, start - BEFORE), min(len(text), unit.end + BEYOND, end + AFTER)
        at = positions[slice(*span)]
        distance = at - at.clip(start, end - 1)
        columns = [
            # before the unit, before the head, in it, after it, or after the unit
            np.searchsorted([unit.start, start, end, unit.end], at, side="right"),
            np.sign(distance) * np.searchsorted(DISTANCES, abs(distance), "right") + len(DISTANCES),
            (fragment_at[at] - fragment_at[start]).clip(-FARTHEST, FARTHEST) + FARTHEST,
            (unit_at[at] - unit_at[start]).clip(-FARTHEST, FARTHEST) + FARTHEST,
            is_head[at],
        ]
        return Window(span, np.stack(columns, axis=1) + FIRST_CLASSES)

    return [unit.head and window(unit, *unit.head) for unit in units]


def padded(rows: Sequence[Array]) -> Array:
    """[rows, longest, ...], with zeros after the shorter ones."""
    table = np.zeros([len(rows), max(map(len, rows)), *rows[0].shape[1:]], dtype=rows[0].dtype)
    for target, row in zip(table, rows, strict=True):
        target[: len(row)] = row
    return table


@dataclass(frozen=True)
class Windows:
    """Side by side. Each array begins with [windows, longest]."""

    places: Array
    is_head: Array
    is_free: Array  # an argument may hold this character
    mirror: tuple[Array, Array]  # an index that reverses each window, and leaves its padding last

    @classmethod
    def of(cls, windows: Sequence[Window]) -> "Windows":
        places = padded([window.places for window in windows])
        steps, lengths = np.arange(places.shape[1]), np.array([[len(one)] for one in windows])
        is_head = places[:, :, 0] == IN_HEAD
        mirror = np.arange(len(windows))[:, None], (lengths - 1 - steps) % len(steps)
        return cls(places, is_head, (steps < lengths) & ~is_head, mirror)
