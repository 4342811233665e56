"""BD-PN's decoder: a split module, a combine module, and the selector between them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from inference.discourse import chart
from inference.discourse.chart import Chart, Floats
from inference.discourse.tree import Span

Action = Literal["split", "combine"]
Strategy = Literal["both", "split", "combine"]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)

# The selector compares the rounded figures, so a reader of the trace sees what it saw.
DIGITS = 6


@dataclass(frozen=True)
class Step:
    units: tuple[Span, ...]
    split: tuple[float, ...]  # per gap between the units
    combine: tuple[float, ...]
    action: Action
    boundary: int  # the paragraph to the left of the chosen gap

    def to_dict(self) -> dict[str, Any]:
        return {
            "units": [list(unit) for unit in self.units],
            "split": list(self.split),
            "combine": list(self.combine),
            "action": self.action,
            "boundary": self.boundary,
        }


class Decoded(NamedTuple):
    pairs: list[tuple[Span, Span]]  # the two children of each node of a binary tree
    confidences: list[float]  # per pair: the probability that its span is in the right tree
    trace: list[Step]


def split_module(given: Chart, gaps: int) -> tuple[float, ...]:
    """Per gap, the probability that the sequence divides there first."""
    return _rounded(given.divisions[-gaps:])


def combine_module(given: Chart) -> tuple[float, ...]:
    """Per gap, the probability that the units on its two sides form a node."""
    return _rounded(given.spans.diagonal(2))


def select(
    split: Sequence[float], combine: Sequence[float], strategy: Strategy
) -> tuple[Action, int]:
    """The more confident module and its best gap. Ties go to split, and to the left."""
    if strategy == "split" or (strategy == "both" and max(split) >= max(combine)):
        return "split", split.index(max(split))
    return "combine", combine.index(max(combine))


def decode(scores: Floats, *, strategy: Strategy = "both", keep: Collection[Span] = ()) -> Decoded:
    """Build a tree from `scores` (see `chart`) in which every span of `keep` is a node."""
    size = len(scores) - 1
    scores = _without_crossings(scores, keep)
    pairs: list[tuple[Span, Span]] = []
    trace = []
    stack = [[(number, number) for number in range(1, size + 1)]]
    while stack:
        units = stack.pop()
        if len(units) == 2:
            pairs.append((units[0], units[1]))
        if len(units) <= 2:
            continue
        # Earlier decisions made the sequence and each of its units a node. Given that, the
        # trees still open are exactly the trees over the units' own fenceposts.
        posts = [units[0][0] - 1, *(last for _, last in units)]
        given = chart.solve(scores[np.ix_(posts, posts, posts)])
        split, combine = split_module(given, len(units) - 1), combine_module(given)
        action, gap = select(split, combine, strategy)
        trace.append(Step(tuple(units), split, combine, action, boundary=units[gap][1]))
        if action == "split":
            left, right = units[: gap + 1], units[gap + 1 :]
            pairs.append((_cover(left), _cover(right)))
            stack += [right, left]
        else:
            pairs.append((units[gap], units[gap + 1]))
            stack.append([*units[:gap], _cover(units[gap : gap + 2]), *units[gap + 2 :]])

    spans = chart.solve(scores).spans
    confidences = _rounded(np.array([spans[left[0] - 1, right[1]] for left, right in pairs]))
    return Decoded(pairs, list(confidences), trace)


def _without_crossings(scores: Floats, keep: Collection[Span]) -> Floats:
    """A binary tree holds a span exactly when none of its nodes crosses it."""
    scores = scores.copy()
    for first, last in keep:
        scores[: first - 1, :, first:last] = chart.IMPOSSIBLE
        scores[first:last, :, last + 1 :] = chart.IMPOSSIBLE
    return scores


def _cover(units: Sequence[Span]) -> Span:
    return units[0][0], units[-1][1]


def _rounded(probabilities: Floats) -> tuple[float, ...]:
    return tuple(probabilities.round(DIGITS).tolist())
