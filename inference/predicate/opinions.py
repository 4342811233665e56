"""Adds other systems' heads, labels and arguments to a tagger's chances. It needs no torch."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from inference.predicate.arguments.decoding import ArgumentScores
from inference.predicate.segmenting import Offsets, fragments, overlap
from inference.predicate.units import Argument, Unit

Chances = Mapping[Offsets, float]  # that each candidate is a head
Choice = dict[Offsets | None, float]  # of a fragment's head, or that it has none
Outcome = tuple[float, bool]  # the tagger's chance of what an opinion chose, and if that was right

LEAST = 0.05  # the chance of what an opinion has and the tagger all but rules out
LOCAL_LABEL = 0.85  # the chance of the tagger's pattern or event type, for which it gives none


class Weighted(NamedTuple):
    units: Sequence[Unit]
    weight: float


def _choices(text: str, chances: Chances, *, split: bool) -> Iterator[tuple[Offsets, Choice]]:
    """With `split` off, the whole sentence chooses one head."""
    for place in fragments(text) if split else [(0, len(text))]:
        choice: Choice = {
            span: chance for span, chance in chances.items() if _opens_in(span, place)
        }
        yield place, choice | {None: max(1 - sum(choice.values()), 1e-6)}


def _opens_in(span: Offsets, place: Offsets) -> bool:
    return place[0] <= span[0] < place[1]


def _head_in(units: Iterable[Unit], place: Offsets) -> Offsets | None:
    return next((unit.head for unit in units if unit.head and _opens_in(unit.head, place)), None)


def _admitting(choice: Choice, head: Offsets | None, weight: float = math.inf) -> Choice:
    """A source that counts for nothing adds no candidate."""
    raised = choice | {head: max(choice.get(head, 0), LEAST * min(weight, 1))}
    return {span: chance / sum(raised.values()) for span, chance in raised.items()}


def weigh_heads(
    text: str, chances: Chances, opinions: Sequence[Weighted], *, split: bool
) -> tuple[list[Offsets], Chances]:
    """The heads in order, and every candidate's new chance."""
    heads, weighed = list[Offsets](), dict[Offsets, float]()
    for place, choice in _choices(text, chances, split=split):
        for units, weight in opinions:
            choice = _admitting(choice, head := _head_in(units, place), weight)
            choice[head] *= math.exp(weight)
        found = {span: p / sum(choice.values()) for span, p in choice.items() if span and p}
        weighed |= found
        if found and (sum(found.values()) >= 0.5 or not split):
            best = max(found, key=found.__getitem__)
            if not (heads and overlap(heads[-1], best)):
                heads.append(best)
    return heads, weighed


def head_outcomes(
    text: str, chances: Chances, theirs: Sequence[Unit], right: Sequence[Unit], *, split: bool
) -> Iterator[Outcome]:
    for place, choice in _choices(text, chances, split=split):
        head = _head_in(theirs, place)
        yield _admitting(choice, head)[head], head == _head_in(right, place)


def weigh_label(local: str | None, given: Iterable[tuple[str | None, float]]) -> str | None:
    """A pattern or an event type, from the tagger's and the opinions' with their weights."""
    gains = defaultdict[str, float](float, {local: 0.0} if local else {})
    for name, weight in given:
        if name:
            gains[name] += weight
    return max(
        gains, key=lambda name: math.log(label_chance(local, name)) + gains[name], default=None
    )


def label_chance(local: str | None, name: str) -> float:
    return LOCAL_LABEL if name == local else 1 - LOCAL_LABEL


def _log_odds(scores: ArgumentScores, argument: Argument, *, is_given: bool) -> float:
    least = math.log(LEAST / (1 - LEAST))
    return max(scores.get(argument, least), least) if is_given else scores[argument]


def weigh_arguments(
    scores: ArgumentScores, given: Sequence[tuple[Sequence[Argument], float]]
) -> ArgumentScores:
    """An argument gains the weight of each opinion that has it, and loses that of the others."""
    named = dict.fromkeys(one for arguments, _ in given for one in arguments)
    return {
        one: _log_odds(scores, one, is_given=one in named)
        + sum(weight if one in arguments else -weight for arguments, weight in given)
        for one in {**scores, **named}
    }


def argument_outcomes(
    scores: ArgumentScores, theirs: Sequence[Argument], right: Sequence[Argument]
) -> Iterator[Outcome]:
    for one in dict.fromkeys([*scores, *theirs]):
        chance = (1 + math.tanh(_log_odds(scores, one, is_given=one in theirs) / 2)) / 2
        yield chance if one in theirs else 1 - chance, (one in theirs) == (one in right)
