"""Decodes a tree block by block, from the bottom up. Each block is one split-or-combine run."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from inference.discourse.decoding import chart, steps
from inference.discourse.decoding.blocks import Block, crossing, depths_in, plan, shortlist
from inference.discourse.decoding.chart import Floats
from inference.discourse.decoding.pointers import Pointers
from inference.discourse.decoding.scoring import MAX_BLOCK, Scoring
from inference.discourse.decoding.steps import Step, Strategy, cover, places, posts_of, rounded
from inference.discourse.trees.pins import Move, Pin
from inference.discourse.trees.tree import Span

CONSENSUS_SCALE = 2.5  # at which confidences stay calibrated


class Decoder:
    """One parse of a text, around some pins: a binary tree, and its trace."""

    def __init__(
        self,
        scoring: Scoring,
        pins: Sequence[Pin] = (),
        strategy: Strategy = "both",
        overrule: Callable[[Step], Move] | None = None,
    ) -> None:
        self._scoring, self._pins = scoring, pins
        self._pinned = {span for pin in pins for span in pin.spans}
        self._blocks = plan(scoring, pins)
        self._places = [places(units) for units in self._blocks]
        # Per post, the one block in which it is a gap between units
        self._owners = np.zeros(scoring.size + 1, np.intp)
        for at, place in enumerate(self._places):
            self._owners[list(place)[1:-1]] = at
        self.pairs: list[tuple[Span, Span]] = []  # each node's two children
        self.trace: list[Step] = []
        self._charts: dict[int, Floats] = {}  # per block: `Chart.spans`, given the pins
        shares, scores = self._share_pins(), local_scores(scoring, self._blocks)
        for at, units in enumerate(self._blocks):
            if len(units) == 2:
                self.pairs.append((units[0], units[1]))
                continue
            pinned = tuple(dict.fromkeys(shares[at]))
            asked = tuple(units), scores[at].tobytes(), scoring.consensus, pinned, strategy
            if overrule or scoring.pointers or len(units) > MAX_BLOCK:
                done = _decode_block(*asked, scoring.pointers, overrule)
            else:
                done = _remembered(*asked)
            self._charts[at] = done.spans
            self.pairs += done.pairs
            self.trace += done.trace

    @cached_property
    def spans(self) -> list[Span]:
        return [cover(pair) for pair in self.pairs]

    def confidences(self, spans: Sequence[Span]) -> list[float]:
        """For any spans, the probability that each is in the right tree, given the pins.

        One that crosses a block is in no chart. It gets what the surest node that it crosses
        leaves over, which is the most that it can have.
        """
        if np.isnan(chances := self._charted(spans)).any():
            left_over = 1 - (crossing(spans, self.spans) * self._charted(self.spans)).max(axis=1)
            chances = np.where(np.isnan(chances), left_over, chances)
        return self._discounted(spans, chances)

    def _discounted(self, spans: Sequence[Span], chances: Floats) -> list[float]:
        """A span is right only if leaves end at both its edges, as they do at a pin's."""
        standing = self._scoring.standing()
        for first, last in ((1, self._scoring.size), *self._pinned):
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

    def _charted(self, spans: Sequence[Span]) -> Floats:
        """Each span's probability in its block's chart, or NaN, times that no cut runs through it.

        A chart takes its units to be nodes. The model may not, and `_inner_cuts` has that doubt.
        """
        within = np.full(len(spans), np.nan)
        for row, (first, last) in enumerate(spans):
            place = self._places[at := self._owner((first, last))]
            if first - 1 in place and last in place:
                found = self._charts.get(at)
                within[row] = 1 if found is None else found[place[first - 1], place[last]]
        (start, end), cuts = self._inner_cuts
        first, last = np.array(spans).T
        # [nodes, spans]
        is_above = (start <= first) & (last <= end) & (end - start > last - first)
        survives = 1 - is_above * (cuts[:, last - 1] - cuts[:, first - 1])
        return within * survives.clip(0, 1).prod(axis=0)  # type: ignore[no-any-return]

    @cached_property
    def _inner_cuts(self) -> tuple[chart.Indices, Floats]:
        """Some nodes' spans, and how likely each is to divide inside a unit, up to each post.

        The other nodes have only leaves as their units.
        """
        i, k, j = chart.candidates_of(self.pairs)[:, :, None]
        posts = np.arange(self._scoring.size + 1)
        inner = (i < posts) & (posts < j)
        is_gap = self._owners == self._owners[k]
        rows = (inner & ~is_gap).any(axis=1)
        i, j, inner, is_gap = i[rows], j[rows], inner[rows], is_gap[rows]

        depths = depths_in(self._pinned, self._scoring.size)
        node, post = shortlist(self._scoring, inner, depths, always=is_gap).nonzero()
        chances = np.zeros(inner.shape)
        logits = self._scoring.splits(i[node, 0], post, j[node, 0])
        chances[node, post] = np.exp(chart.log_softmax(logits, node)) * ~is_gap[node, post]
        return np.stack([i + 1, j]), chances.cumsum(axis=1)


class _Block(NamedTuple):
    spans: Floats  # as in a `Chart`, given the pins
    pairs: Sequence[tuple[Span, Span]]
    trace: Sequence[Step]


def _decode_block(
    units: tuple[Span, ...],
    scores: bytes,
    consensus: float,
    pins: tuple[Pin, ...],
    strategy: Strategy,
    pointers: Pointers | None = None,
    overrule: Callable[[Step], Move] | None = None,
) -> _Block:
    """With `pointers`, those give each step's figures, and `scores` only the confidences."""
    cube = chart.to_cube(np.frombuffer(scores), len(units))
    if consensus:
        cube += consensus * (CONSENSUS_SCALE * chart.solve(cube).spans[:, None] - cube)
    bars = steps.bars_among(places(units), {span for pin in pins for span in pin.spans})
    figures = steps.by_pointers(pointers, posts_of(units)) if pointers else steps.by_chart(cube)
    moves = steps.run(units, figures, strategy=strategy, pins=pins, overrule=overrule)
    return _Block(chart.solve(cube, bars).spans, *moves)


# A correction leaves most blocks as they were. This holds those of some twenty long texts.
_remembered = lru_cache(maxsize=2048)(_decode_block)


def local_scores(scoring: Scoring, blocks: Sequence[Block]) -> dict[int, Floats]:
    """For each block that needs steps, the score of each of its `chart.candidates`."""
    sizes = {at: len(units) for at, units in enumerate(blocks) if len(units) > 2}
    if not sizes:
        return {}
    rows = [np.take(posts_of(blocks[at]), chart.candidates(size)) for at, size in sizes.items()]
    logs = scoring.division_scores(*np.concatenate(rows, axis=1))
    parts = np.split(logs, np.cumsum([block.shape[1] for block in rows])[:-1])
    return dict(zip(sizes, parts, strict=True))
