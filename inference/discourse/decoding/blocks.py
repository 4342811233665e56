"""Divides a tree into blocks: spans that are taken to be nodes, and decoded one by one.

A short text is one block.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from inference.discourse.decoding.chart import Indices
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.decoding.steps import posts_of
from inference.discourse.trees.pins import Pin
from inference.discourse.trees.tree import Span

Flags = NDArray[np.bool_]
Block = list[Span]  # its units: leaves, and the blocks right inside it

# Of a wide span's posts, only the strongest and those nearest to each end are scored.
STRONGEST, NEAREST = 48, 8


def shortlist(
    scoring: Scoring, inner: Flags, depths: Indices, *, always: Flags | bool = False
) -> Flags:
    """Of each row of posts, those worth scoring at which a division breaks no pin."""
    least = np.where(inner, depths, depths.max()).min(axis=1, keepdims=True)
    free = inner & (depths == least)
    place = free.cumsum(axis=1, dtype=np.int16)
    chosen = always | (place <= NEAREST) | (place > place[:, -1:] - NEAREST)
    order = scoring.by_strength
    chosen[:, order] |= free[:, order].cumsum(axis=1, dtype=np.int16) <= STRONGEST
    return free & chosen  # type: ignore[no-any-return]


def blocks_of(scoring: Scoring) -> set[Span]:
    """The blocks of a parse that has no pins."""
    return _bounded(scoring, scoring.natural_blocks(), ())


def plan(scoring: Scoring, pins: Sequence[Pin]) -> list[Block]:
    """The blocks in which every pin can hold, each after those inside it.

    A pin dissolves the blocks that it crosses. A pin from the trace crosses none of the blocks
    that the person saw, and so is given no say in them unless they have changed since.
    """
    pinned = {span for pin in pins for span in pin.spans}
    kept = uncrossed(blocks_of(scoring), pinned)
    spans = _bounded(scoring, kept, {span for pin in pins if not pin.route for span in pin.spans})
    if uncrossed(spans - kept, pinned) != spans - kept:
        spans = _bounded(scoring, kept, pinned)
    return nest(spans, scoring.size)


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


def _bounded(scoring: Scoring, spans: set[Span], pinned: Iterable[Span]) -> set[Span]:
    """The spans, and more of them wherever a block has too many units."""
    depths = depths_in(pinned, scoring.size)
    large = [units for units in nest(spans, scoring.size) if len(units) > scoring.block_size]
    return spans.union(*(_subdivide(scoring, posts_of(units), depths) for units in large))


def _subdivide(scoring: Scoring, posts: list[int], depths: Indices) -> set[Span]:
    """Divide top-down at the likeliest post until the parts are small enough.

    Then join the parts again, and make a block of one only where the sum would be too large.
    """
    divisions, waiting = [], [(0, len(posts) - 1)]
    while waiting:
        start, end = waiting.pop()
        if end - start > scoring.block_size:
            cut = posts.index(_likeliest(scoring, posts[start : end + 1], depths), start)
            divisions.append((start, cut, end))
            waiting += [(start, cut), (cut, end)]
    made, counts = set[Span](), dict[tuple[int, int], int]()
    for division in reversed(divisions):
        sides = {side: counts.get(side, side[1] - side[0]) for side in pairwise(division)}
        while sum(sides.values()) > scoring.block_size:
            start, end = max(sides, key=sides.__getitem__)
            made.add((posts[start] + 1, posts[end]))
            sides[start, end] = 1
        counts[division[0], division[2]] = sum(sides.values())
    return made


def _likeliest(scoring: Scoring, posts: list[int], depths: Indices) -> int:
    inner = np.zeros((1, scoring.size + 1), bool)
    inner[0, posts[1:-1]] = True
    k = np.flatnonzero(shortlist(scoring, inner, depths))
    return int(k[scoring.splits(np.full_like(k, posts[0]), k, np.full_like(k, posts[-1])).argmax()])
