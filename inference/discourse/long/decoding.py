"""Decodes a long tree from the bottom up. Each block is an ordinary split-or-combine run."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from inference.discourse import chart
from inference.discourse.chart import Floats
from inference.discourse.conditioning import Trees
from inference.discourse.decoding import (
    Decoded,
    Step,
    Strategy,
    bars_among,
    conditioning,
    cover,
    places,
    posts_of,
    rounded,
    run,
)
from inference.discourse.long.blocks import Block, Divider, crossing, depths_in, plan
from inference.discourse.pins import Move, Pin
from inference.discourse.tree import Span


class Blocks:
    """One parse of a long text, around some pins."""

    def __init__(
        self,
        divider: Divider,
        pins: Sequence[Pin] = (),
        strategy: Strategy = "both",
        overrule: Callable[[Step], Move] | None = None,
    ) -> None:
        self._divider, self._pins = divider, pins
        self._pinned = {span for pin in pins for span in pin.spans}
        self._blocks = plan(divider, pins)
        self._places = [places(units) for units in self._blocks]
        # Per post, the one block in which it is a gap between units
        self._owners = np.zeros(divider.size + 1, np.intp)
        for at, place in enumerate(self._places):
            self._owners[list(place)[1:-1]] = at
        self._pairs: list[tuple[Span, Span]] = []
        self._trace: list[Step] = []
        self._charts: dict[int, Floats] = {}  # per block: `Chart.spans`, given the pins
        shares, scores = self._share_pins(), local_scores(divider, self._blocks)
        for at, units in enumerate(self._blocks):
            if len(units) == 2:
                self._pairs.append((units[0], units[1]))
                continue
            asked = tuple(units), scores[at].tobytes(), tuple(dict.fromkeys(shares[at])), strategy
            is_plain = not (overrule or any(pin.route for pin in shares[at]))
            done = _remembered(*asked) if is_plain else _decode_block(*asked, overrule)
            self._charts[at] = done.spans
            self._pairs += done.pairs
            self._trace += done.trace

    def decoded(self) -> Decoded:
        spans = [cover(pair) for pair in self._pairs]
        return Decoded(self._pairs, self._discounted(spans, self._confidences), self._trace)

    def confidences(self, spans: Sequence[Span]) -> list[float]:
        """For any spans, the probability that each is in the right tree, given the pins.

        One that crosses a block is in no chart. It gets what the surest node that it crosses
        leaves over, which is the most that it can have.
        """
        charted, nodes = self._charted(spans), [cover(pair) for pair in self._pairs]
        left_over = 1 - (crossing(spans, nodes) * self._confidences).max(axis=1)
        return self._discounted(spans, np.where(np.isnan(charted), left_over, charted))

    def _discounted(self, spans: Sequence[Span], chances: Floats) -> list[float]:
        """A span is right only if leaves end at both its edges, as they do at a pin's."""
        standing = self._divider.standing()
        for first, last in ((1, self._divider.size), *self._pinned):
            standing[first - 1] = standing[last] = 1
        starts, ends = np.array(spans).T
        return list(rounded(chances * standing[starts - 1] * standing[ends]))

    def _owner(self, span: Span) -> int:
        """The smallest block that holds the span. Blocks come after those inside them."""
        return int(self._owners[span[0] : span[1]].max())

    def _share_pins(self) -> list[list[Pin]]:
        """Per block, what the pins ask of it. A route counts from the block's own first step."""
        shares: list[list[Pin]] = [[] for _ in self._blocks]
        for pin in self._pins:
            if pin.route and not pin.tails:
                at = self._owner(pin.span)
                gaps = set(posts_of(self._blocks[at])[1:-1])
                route = tuple(move for move in pin.route if move.boundary in gaps)
                shares[at].append(replace(pin, route=route))
            else:
                for span in pin.spans:
                    shares[self._owner(span)].append(Pin(span))
        return shares

    @cached_property
    def _confidences(self) -> Floats:
        return self._charted([cover(pair) for pair in self._pairs])

    def _charted(self, spans: Sequence[Span]) -> Floats:
        """Each span's probability in its block's chart, or NaN, times that no cut runs through it.

        A chart takes its units to be nodes. The model may not, and `_leaks` has that doubt.
        """
        within = np.full(len(spans), np.nan)
        for row, (first, last) in enumerate(spans):
            place = self._places[at := self._owner((first, last))]
            if first - 1 in place and last in place:
                found = self._charts.get(at)
                within[row] = 1 if found is None else found[place[first - 1], place[last]]
        (start, end), leaks = self._leaks
        first, last = np.array(spans).T
        # [nodes, spans]
        is_above = (start <= first) & (last <= end) & (end - start > last - first)
        survives = 1 - is_above * (leaks[:, last - 1] - leaks[:, first - 1])
        return within * survives.clip(0, 1).prod(axis=0)  # type: ignore[no-any-return]

    @cached_property
    def _leaks(self) -> tuple[chart.Indices, Floats]:
        """Some nodes' spans, and how likely each is to divide inside a unit, up to each post.

        The other nodes have only leaves as their units.
        """
        i, k, j = chart.candidates_of(self._pairs)[:, :, None]
        posts = np.arange(self._divider.size + 1)
        inner = (i < posts) & (posts < j)
        is_gap = self._owners == self._owners[k]
        rows = (inner & ~is_gap).any(axis=1)
        i, j, inner, is_gap = i[rows], j[rows], inner[rows], is_gap[rows]

        depths = depths_in(self._pinned, self._divider.size)
        node, post = self._divider.shortlist(inner, depths, always=is_gap).nonzero()
        chances = np.zeros(inner.shape)
        logits = self._divider.splits(i[node, 0], post, j[node, 0])
        chances[node, post] = np.exp(chart.log_softmax(logits, node)) * ~is_gap[node, post]
        return np.stack([i + 1, j]), chances.cumsum(axis=1)


class _Block(NamedTuple):
    spans: Floats  # as in a `Chart`, given the pins
    pairs: Sequence[tuple[Span, Span]]
    trace: Sequence[Step]


def _decode_block(
    units: tuple[Span, ...],
    scores: bytes,
    pins: tuple[Pin, ...],
    strategy: Strategy,
    overrule: Callable[[Step], Move] | None = None,
) -> _Block:
    trees, place = (
        Trees(chart.to_cube(np.frombuffer(scores), len(units)), is_local=True),
        places(units),
    )
    bars = bars_among(place, {span for pin in pins for span in pin.spans})
    spans = trees.given(list(place.values()), bars).spans
    moves = run(units, conditioning(trees), strategy=strategy, pins=pins, overrule=overrule)
    return _Block(spans, *moves)


# A correction leaves most blocks as they were. This holds those of some twenty long texts.
_remembered = lru_cache(maxsize=2048)(_decode_block)


def local_scores(divider: Divider, blocks: Sequence[Block]) -> dict[int, Floats]:
    """For each block that needs steps, log P(k | i, j) for each of its `chart.candidates`."""
    sizes = {at: len(units) for at, units in enumerate(blocks) if len(units) > 2}
    if not sizes:
        return {}
    rows = [np.take(posts_of(blocks[at]), chart.candidates(size)) for at, size in sizes.items()]
    i, k, j = np.concatenate(rows, axis=1)
    logs = chart.log_softmax(divider.splits(i, k, j), i * (divider.size + 1) + j)
    parts = np.split(logs, np.cumsum([own.shape[1] for own in rows])[:-1])
    return dict(zip(sizes, parts, strict=True))
