"""Divides a long tree into blocks: spans that are taken to be nodes, and decoded one by one."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from inference.discourse.chart import Floats, Indices
from inference.discourse.decoding import posts_of
from inference.discourse.pins import Pin
from inference.discourse.tree import Span

Flags = NDArray[np.bool_]
Block = list[Span]  # its units: leaves, and the blocks right inside it

MAX_BLOCK = 16  # units
# Of a wide span's posts, only the strongest and those nearest to each end are scored.
STRONGEST, NEAREST = 48, 8


class Divider(ABC):
    """Says where any span is likely to divide. Indices are fenceposts, as in `chart`."""

    @property
    @abstractmethod
    def size(self) -> int: ...

    @abstractmethod
    def splits(self, i: Indices, k: Indices, j: Indices) -> Floats:
        """Logits: their softmax over k is the probability that the node (i, j) divides at k."""

    @abstractmethod
    def natural_blocks(self) -> set[Span]:
        """Spans that are nearly always nodes. None crosses another, but they may be large."""

    def standing(self) -> Floats:
        """Per post, the probability that a leaf ends there at all."""
        return np.ones(self.size + 1)

    @cached_property
    def by_strength(self) -> Indices:
        """All posts, from the one at which the whole text most likely divides."""
        k = np.arange(1, self.size)
        strength = self.splits(np.zeros_like(k), k, np.full_like(k, self.size))
        return np.concatenate([k[np.argsort(-strength, kind="stable")], [0, self.size]])

    @cached_property
    def blocks(self) -> set[Span]:
        """Those that there are without pins. None has more than MAX_BLOCK units."""
        return _bounded(self, self.natural_blocks(), ())

    def shortlist(self, inner: Flags, depths: Indices, *, always: Flags | bool = False) -> Flags:
        """Of each row of posts, those worth scoring at which a division breaks no pin."""
        least = np.where(inner, depths, depths.max()).min(axis=1, keepdims=True)
        free = inner & (depths == least)
        place = free.cumsum(axis=1, dtype=np.int16)
        chosen = always | (place <= NEAREST) | (place > place[:, -1:] - NEAREST)
        order = self.by_strength
        chosen[:, order] |= free[:, order].cumsum(axis=1, dtype=np.int16) <= STRONGEST
        return free & chosen  # type: ignore[no-any-return]


def plan(divider: Divider, pins: Sequence[Pin]) -> list[Block]:
    """The blocks in which every pin can hold, each after those inside it.

    A pin dissolves the blocks that it crosses. A pin from the trace crosses none of the blocks
    that the person saw, and so is given no say in them unless they have changed since.
    """
    pinned = {span for pin in pins for span in pin.spans}
    kept = uncrossed(divider.blocks, pinned)
    spans = _bounded(divider, kept, {span for pin in pins if not pin.route for span in pin.spans})
    if uncrossed(spans - kept, pinned) != spans - kept:
        spans = _bounded(divider, kept, pinned)
    return nest(spans, divider.size)


def nest(spans: Iterable[Span], size: int) -> list[Block]:
    """The whole text is the last block, unless it is one leaf."""
    wide = {span for span in (*spans, (1, size)) if span[0] < span[1]}
    ends = list(range(size + 1))  # per leaf, the end of the largest finished span that it opens
    blocks = []
    for first, last in sorted(wide, key=lambda span: (span[1], -span[0])):
        units = [(first, ends[first])]
        while (following := units[-1][1] + 1) <= last:
            units.append((following, ends[following]))
        ends[first] = last
        blocks.append(units)
    return blocks


def depths_in(spans: Iterable[Span], size: int) -> Indices:
    """Per post, how many of the spans it lies within.

    A node that crosses none of them may divide only at its shallowest posts.
    """
    changes = np.zeros(size + 1, np.intp)
    for first, last in spans:
        changes[first] += 1
        changes[last] -= 1
    return changes.cumsum()


def crossing(spans: Collection[Span], others: Collection[Span]) -> Flags:
    """[spans, others]: `tree.crosses` for each pair."""
    first, last = np.array(list(spans), np.int16).reshape(-1, 2).T[:, :, None]
    start, end = np.array(list(others), np.int16).reshape(-1, 2).T
    before = (first < start) & (start <= last) & (last < end)
    return before | ((start < first) & (first <= end) & (end < last))  # type: ignore[no-any-return]


def uncrossed(spans: set[Span], pinned: set[Span]) -> set[Span]:
    crossed = np.asarray(crossing(spans, pinned).any(axis=1))
    return {span for span, is_crossed in zip(spans, crossed, strict=True) if not is_crossed}


def _bounded(divider: Divider, spans: set[Span], pinned: Iterable[Span]) -> set[Span]:
    """The spans, and more of them wherever a block has too many units."""
    depths = depths_in(pinned, divider.size)
    large = [units for units in nest(spans, divider.size) if len(units) > MAX_BLOCK]
    return spans.union(*(_subdivide(divider, posts_of(units), depths) for units in large))


def _subdivide(divider: Divider, posts: list[int], depths: Indices) -> set[Span]:
    """Divide top-down at the likeliest post until the parts are small enough.

    Then join the parts again, and make a block of one only where the sum would be too large.
    """
    divisions, waiting = [], [(0, len(posts) - 1)]
    while waiting:
        start, end = waiting.pop()
        if end - start > MAX_BLOCK:
            cut = posts.index(_likeliest(divider, posts[start : end + 1], depths), start)
            divisions.append((start, cut, end))
            waiting += [(start, cut), (cut, end)]
    made, counts = set[Span](), dict[tuple[int, int], int]()
    for division in reversed(divisions):
        sides = {side: counts.get(side, side[1] - side[0]) for side in pairwise(division)}
        while sum(sides.values()) > MAX_BLOCK:
            start, end = max(sides, key=sides.__getitem__)
            made.add((posts[start] + 1, posts[end]))
            sides[start, end] = 1
        counts[division[0], division[2]] = sum(sides.values())
    return made


def _likeliest(divider: Divider, posts: list[int], depths: Indices) -> int:
    inner = np.zeros((1, divider.size + 1), bool)
    inner[0, posts[1:-1]] = True
    k = np.flatnonzero(divider.shortlist(inner, depths))
    return int(k[divider.splits(np.full_like(k, posts[0]), k, np.full_like(k, posts[-1])).argmax()])
