"""From scores to probabilities, and to one head per unit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from inference.drawing import draw
from inference.predicate.arguments.decoding import ArgumentScores, decode_arguments
from inference.predicate.patterns import settle_pattern
from inference.predicate.scoring import Scored, Scores
from inference.predicate.segmenting import Offsets
from inference.predicate.units import Unit, units_around
from inference.schemes import Scheme

KEPT_PER_FRAGMENT = 5
RUNNERS_UP = 4
MIN_HEADED = 0.02  # a sentence whose best fragment is less likely than this has no head


class Temperatures(NamedTuple):
    span: float  # which candidate is a fragment's head
    fragment: float  # whether a fragment has a head
    unit: float  # which fragment holds a unit's one head


@dataclass(frozen=True)
class Candidate:
    span: Offsets
    pattern: str
    confidence: float  # that it is a head
    moved_from: Sequence[Offsets]
    by_regression: bool = False  # without regression, it would not have been a candidate
    event: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "span": list(self.span),
            "pattern": self.pattern,
            **({"event": self.event} if self.event else {}),
            "confidence": round(self.confidence, 4),
            "moved_from": [list(span) for span in self.moved_from],
            "by_regression": self.by_regression,
        }


@dataclass(frozen=True)
class TaggedUnit(Unit):
    confidence: float = 0.0
    runners_up: Sequence[Candidate] = ()

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"confidence": round(self.confidence, 4)}


@dataclass(frozen=True)
class Tagging:
    text: str
    units: Sequence[TaggedUnit]
    starts: Sequence[float]  # per character, the probability that a head starts with it
    ends: Sequence[float]
    candidates: Sequence[Candidate]  # each fragment's best, the likeliest first
    scheme: Scheme | None = field(default=None, kw_only=True, compare=False, repr=False)

    def _repr_html_(self) -> str:
        return draw(self.to_dict(), scheme=self.scheme).html

    def with_arguments(self, scores: Sequence[ArgumentScores]) -> "Tagging":
        """`scores` are those of each unit's head."""
        found = zip(self.units, map(decode_arguments, scores), strict=True)
        return replace(self, units=[replace(unit, arguments=chosen) for unit, chosen in found])

    def to_dict(self, *, explain: bool = False) -> dict[str, Any]:
        data = {"text": self.text, "units": [unit.to_dict() for unit in self.units]}
        if not explain:
            return data
        return data | {
            "starts": [round(probability, 3) for probability in self.starts],
            "ends": [round(probability, 3) for probability in self.ends],
            "candidates": [candidate.to_dict() for candidate in self.candidates],
        }


def decode(
    text: str, scores: Scores, temperatures: Temperatures, *, split: bool, scheme: Scheme
) -> Tagging:
    """With `split` off, the sentence is one unit, and its fragments compete for the head."""
    logits = [fragment.score for fragment in scores.fragments]
    if split:
        headed = [softmax([logit, 0], temperatures.fragment)[0] for logit in logits]
    else:
        headed = softmax(logits, temperatures.unit)
    ranked = []
    for fragment, chance in zip(scores.fragments, headed, strict=True):
        rivals = sorted(fragment.candidates, key=lambda scored: -scored.score)
        shares = softmax([scored.score for scored in rivals], temperatures.span)
        ranked.append(
            [
                _candidate(text, scored, chance * share, scheme)
                for scored, share in zip(rivals[:KEPT_PER_FRAGMENT], shares, strict=False)
            ]
        )
    candidates = _likeliest_first([candidate for rivals in ranked for candidate in rivals])
    heads = [rivals[0] for rivals, chance in zip(ranked, headed, strict=True) if chance >= 0.5]
    if not split or (not heads and max(headed, default=0) >= MIN_HEADED):
        heads = candidates[:1]

    units = []
    waiting = sorted(candidates, key=lambda candidate: candidate.span, reverse=True)
    plain = units_around(text, [(head.span, head.pattern) for head in heads])
    for unit, head in zip(plain, heads, strict=True):
        inside = []
        while waiting and waiting[-1].span[0] < unit.end:
            inside.append(waiting.pop())
        others = _likeliest_first([other for other in inside if other is not head])[:RUNNERS_UP]
        typed = vars(replace(unit, event=head.event))
        units.append(TaggedUnit(**typed, confidence=head.confidence, runners_up=others))
    return Tagging(text, units, scores.starts, scores.ends, candidates, scheme=scheme)


def softmax(logits: Sequence[float], temperature: float) -> list[float]:
    top = max(logits, default=0)
    weights = [math.exp((logit - top) / temperature) for logit in logits]
    total = sum(weights)
    return [weight / total for weight in weights]


def _candidate(text: str, scored: Scored, confidence: float, scheme: Scheme) -> Candidate:
    pattern = settle_pattern(text[slice(*scored.span)], scored.pattern, scheme=scheme)
    return Candidate(
        scored.span, pattern, confidence, scored.moved_from, scored.by_regression, scored.event
    )


def _likeliest_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.confidence)
