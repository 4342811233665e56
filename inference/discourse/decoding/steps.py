"""Split-or-combine decoding, as in BD-PN: two modules propose moves, and a selector picks one."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np

from inference.discourse.decoding import chart
from inference.discourse.decoding.chart import Floats
from inference.discourse.decoding.pointers import Pointers, barred_gaps
from inference.discourse.trees.pins import Action, Move, Pin
from inference.discourse.trees.tree import Span, crosses

Strategy = Literal["both", "split", "combine"]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)
Figures = tuple[tuple[float, ...], tuple[float, ...]]  # per gap, to split and to combine
# From the indices of a sequence's fenceposts, and the bars among them if there are any
Figuring = Callable[[list[int], Floats | None], Figures]

# The selector compares the rounded figures, so a reader of the trace sees what it saw.
DIGITS = 6


@dataclass(frozen=True)
class Step:
    units: tuple[Span, ...]
    split: tuple[float, ...]  # per gap between the units
    combine: tuple[float, ...]
    action: Action
    boundary: int  # the leaf to the left of the chosen gap
    pinned: bool = False  # it carries out a person's decision
    # The moves whose figures come from a person's pins, and say nothing of what the model thinks.
    required: tuple[Move, ...] = ()
    barred: tuple[Move, ...] = ()
    against: tuple[str, ...] = ()  # see `Scoring.sources_against`

    @property
    def one_decision(self) -> bool:
        """Whether the other module's best move builds the same tree as the move that was made.

        Of three units, splitting off the first is combining the other two, and so on.
        """
        if len(self.units) != 3:
            return False
        other = self.combine if self.action == "split" else self.split
        return other[self.boundary == self.units[0][1]] == max(other)

    def to_dict(self) -> dict[str, Any]:
        return {
            "units": [list(unit) for unit in self.units],
            "split": list(self.split),
            "combine": list(self.combine),
            "action": self.action,
            "boundary": self.boundary,
            "pinned": self.pinned,
            "one_decision": self.one_decision,
            "required": _by_action(self.required),
            "barred": _by_action(self.barred),
        } | ({"against": list(self.against)} if self.against else {})


def _by_action(moves: Sequence[Move]) -> dict[Action, list[int]]:
    found: dict[Action, list[int]] = {"split": [], "combine": []}
    for action, boundary in moves:
        found[action].append(boundary)
    return found


def select(
    split: Sequence[float], combine: Sequence[float], strategy: Strategy
) -> tuple[Action, int]:
    """The more confident module and its best gap. Ties go to split, and to the left."""
    if strategy == "split" or (strategy == "both" and max(split) >= max(combine)):
        return "split", split.index(max(split))
    return "combine", combine.index(max(combine))


def run(
    start: Sequence[Span],
    figures: Figuring,
    *,
    strategy: Strategy,
    pins: Sequence[Pin],
    overrule: Callable[[Step], Move] | None = None,
) -> tuple[list[tuple[Span, Span]], list[Step]]:
    """Make moves until the units `start` are one tree. No pin's span may cut through one.

    A pin with a route was made at a step of the trace. Until the parse has retraced that route, the
    pin does not count in the figures, so the steps before it read as the person saw them.
    An oracle may `overrule` each step with another move.
    """
    pairs: list[tuple[Span, Span]] = []
    trace: list[Step] = []
    place = places(start)
    required = _spans(pins)
    known = {cover(start), *start}
    en_route = [pin for pin in pins if pin.route and strategy == "both"]
    stack = [list(start)]
    counted, bars = set[Span](), None
    while stack:
        units = stack.pop()
        if len(units) == 2:
            pairs.append((units[0], units[1]))
        if len(units) <= 2:
            continue
        at = len(trace)
        moves = {pin.route[at] for pin in en_route if len(pin.route) > at}
        moves = {move for move in moves if _is_open(move, units, required)}
        en_route = [pin for pin in en_route if len(pin.route) > at and pin.route[at] in moves]
        if counted != required:
            waiting = set(map(id, en_route))
            if (now := _spans(pin for pin in pins if id(pin) not in waiting)) != counted:
                counted, bars = now, bars_among(place, now)

        posts = posts_of(units)
        rows = [place[post] for post in posts]
        among = None if bars is None else bars.take(rows, 0).take(rows, 1)
        split, combine = figures(rows, among)
        action, gap = select(split, combine, strategy)
        move = en_route[-1].route[at] if en_route else Move(action, units[gap][1])
        if overrule:
            move = overrule(Step(tuple(units), split, combine, *move))
        en_route = [pin for pin in en_route if pin.route[at] == move]
        pair, rest = make(move, units)
        made = {*pair, cover(pair)} - known
        pinned = bool(made & counted) or any(len(pin.route) == at + 1 for pin in en_route)
        fixed = ((), ()) if among is None else _fixed(posts, among, counted)
        trace.append(Step(tuple(units), split, combine, *move, pinned, *fixed))
        pairs.append(pair)
        known |= made
        stack += rest
    return pairs, trace


def _fixed(
    posts: list[int], bars: Floats, pinned: set[Span]
) -> tuple[tuple[Move, ...], tuple[Move, ...]]:
    """The moves that the pinned spans require, and those that they bar."""
    gaps = np.array(posts[1:-1])
    no_split, no_combine = barred_gaps(bars) < 0
    required = [Move("split", int(gaps[~no_split][0]))] if (~no_split).sum() == 1 else []
    required += [
        Move("combine", gap)
        for before, gap, after in zip(posts, posts[1:], posts[2:], strict=False)
        if (before + 1, after) in pinned
    ]
    barred = [Move("split", gap) for gap in gaps[no_split].tolist()]
    barred += [Move("combine", gap) for gap in gaps[no_combine].tolist()]
    return tuple(required), tuple(barred)


def by_chart(scores: Floats) -> Figuring:
    """Exact probabilities under `scores` (see `chart`), given the moves so far.

    Those made a sequence and each of its units a node, so the trees still open are exactly the
    trees over the units' own fenceposts. A gap's split figure is the probability that the sequence
    divides there first, and its combine figure that the units on its two sides form a node.
    """

    def figures(rows: list[int], bars: Floats | None) -> Figures:
        given = chart.solve(scores.take(rows, 0).take(rows, 1).take(rows, 2), bars)
        return rounded(given.divisions[2 - len(rows) :]), rounded(given.spans.diagonal(2))

    return figures


def by_pointers(pointers: Pointers, posts: Sequence[int]) -> Figuring:
    """Both decoders see every step, whichever module made the one before."""
    state = pointers.start

    def figures(rows: list[int], bars: Floats | None) -> Figures:
        nonlocal state
        state = pointers.advance(state, posts[rows[-1]])
        bars = np.zeros((len(rows),) * 2) if bars is None else bars
        split, combine = pointers.point(state, [posts[row] for row in rows], bars)
        return rounded(split), rounded(combine)

    return figures


def make(move: Move, units: list[Span]) -> tuple[tuple[Span, Span], list[list[Span]]]:
    """The children of the node that the move makes, and the sequences left, the next one last."""
    cut = [last for _, last in units].index(move.boundary) + 1
    left, right = units[:cut], units[cut:]
    if move.action == "split":
        return (cover(left), cover(right)), [right, left]
    pair = left[-1], right[0]
    return pair, [[*left[:-1], cover(pair), *right[1:]]]


def spans_made(move: Move, units: Sequence[Span]) -> frozenset[Span]:
    """The nodes that a move makes."""
    left, right = make(move, list(units))[0]
    return frozenset(
        {left, right} - set(units) if move.action == "split" else [(left[0], right[1])]
    )


def _is_open(move: Move, units: list[Span], required: set[Span]) -> bool:
    """Whether the move can be made here, and breaks no pin."""
    if all(last != move.boundary for _, last in units[:-1]):
        return False
    pair, _ = make(move, units)
    return not any(crosses(a, b) for a in (*pair, cover(pair)) for b in required)


def _spans(pins: Iterable[Pin]) -> set[Span]:
    return {span for pin in pins for span in pin.spans}


def bars_among(place: Mapping[int, int], spans: Collection[Span]) -> Floats | None:
    """A binary tree holds a span exactly when none of its nodes crosses it."""
    if not spans:
        return None
    bars = np.zeros((len(place),) * 2)
    for first, last in spans:
        i, j = place[first - 1], place[last]
        bars[:i, i + 1 : j] = bars[i + 1 : j, j + 1 :] = chart.IMPOSSIBLE
    return bars


def posts_of(units: Sequence[Span]) -> list[int]:
    return [units[0][0] - 1, *(last for _, last in units)]


def places(units: Sequence[Span]) -> dict[int, int]:
    """From each of the units' fenceposts to its index in a chart over them."""
    return {post: at for at, post in enumerate(posts_of(units))}


def cover(units: Sequence[Span]) -> Span:
    return units[0][0], units[-1][1]


def rounded(probabilities: Floats) -> tuple[float, ...]:
    return tuple(probabilities.round(DIGITS).tolist())
