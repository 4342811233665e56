"""From the scores of a head's possible arguments to its arguments."""

import math
from collections.abc import Mapping

from inference.predicate.segmenting import overlap
from inference.predicate.units import Argument, in_order

# Each argument's calibrated log odds. Other evidence for one can be added to its score.
ArgumentScores = Mapping[Argument, float]

LEAST = 0.01  # an argument with less chance than this has no score
DRAFTED_FROM = 0.45  # F is highest where this is half of F


def with_confidences(scores: ArgumentScores) -> list[Argument]:
    """The likeliest first."""
    ranked = sorted(scores, key=lambda argument: -scores[argument])
    return [Argument(one.role, one.span, (1 + math.tanh(scores[one] / 2)) / 2) for one in ranked]


def decode_arguments(scores: ArgumentScores) -> tuple[Argument, ...]:
    """The likely ones. Of two that overlap, only the likelier."""
    chosen: list[Argument] = []
    for one in with_confidences(scores):
        is_free = not any(overlap(one.span, other.span) for other in chosen)
        if is_free and (one.confidence or 0) >= DRAFTED_FROM:
            chosen.append(one)
    return in_order(chosen)
