"""Sentences, units and heads as plain data. Offsets are code points, and spans are half-open."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from inference.errors import WenmaiError
from inference.fingerprints import fingerprint_of, sentence_digest_of
from inference.messages import listed, tr
from inference.predicate.patterns import can_be_head
from inference.predicate.segmenting import Span, fragments
from inference.schemes import HEADS, Scheme

PATTERNS = HEADS.names
MAX_SENTENCE_LENGTH = 10_000


@dataclass(frozen=True)
class Unit:
    """Only a draft lacks a head. A corpus may do without patterns."""

    start: int
    end: int
    head: Span | None
    pattern: str | None = None

    def to_dict(self) -> dict[str, Any]:
        data = {"start": self.start, "end": self.end, "head": self.head and list(self.head)}
        return data | {"pattern": self.pattern} if self.pattern else data

    @classmethod
    def from_dict(cls, data: Any) -> "Unit":
        """This checks JSON's types, and `validate` the rest."""
        match data:
            case {"start": start, "end": end, "head": ([_, _] | None) as head} if all(
                type(number) is int for number in (start, end, *(head or ()))
            ):
                return cls(start, end, head and (head[0], head[1]), data.get("pattern"))
        raise WenmaiError(
            tr("A unit needs “start” and “end” (integers) and “head” (a pair of integers).")
        )


@dataclass(frozen=True)
class Example:
    """A sentence with its right units. One that has no head has no units."""

    text: str
    units: Sequence[Unit]
    document: str = ""

    @property
    def heads(self) -> list[Span]:
        return [unit.head for unit in self.units if unit.head]

    @property
    def fingerprint(self) -> int:
        return fingerprint_of([self.text])

    @property
    def digest(self) -> int:
        """Of its text, to the character."""
        return sentence_digest_of(self.text)

    def by_unit(self) -> list["Example"]:
        """Each unit as a sentence of its own."""
        return [
            Example(self.text[unit.start : unit.end], [_from_zero(unit)], self.document)
            for unit in self.units
        ]


def _from_zero(unit: Unit) -> Unit:
    head = unit.head and (unit.head[0] - unit.start, unit.head[1] - unit.start)
    return Unit(0, unit.end - unit.start, head, unit.pattern)


def units_around(text: str, heads: Sequence[tuple[Span, str | None]]) -> list[Unit]:
    """The units that heads, in order and with their patterns, give a sentence.

    A fragment without a head joins the next one that has one, or else the last:

        经鉴定，|手机[价值]三千元，|已[发还]，|共三件。
        └───────── 1 ─────────┘ └───────── 2 ──────┘
    """
    if not heads:
        return []
    ends = [end for _, end in fragments(text)]
    cuts = [
        min(ends[bisect_left(ends, head[1])], following[0])
        for (head, _), (following, _) in pairwise(heads)
    ]
    bounds = pairwise([0, *cuts, len(text)])
    return [Unit(*bound, *head) for bound, head in zip(bounds, heads, strict=True)]


def check_length(text: str) -> None:
    if len(text) > MAX_SENTENCE_LENGTH:
        raise WenmaiError(
            tr(
                "A sentence has {count:,} characters; the limit is {limit:,}.",
                count=len(text),
                limit=MAX_SENTENCE_LENGTH,
            )
        )


def validate(
    units: Sequence[Unit],
    length: int,
    *,
    complete: bool = True,
    scheme: Scheme = HEADS,
    text: str | None = None,
) -> None:
    """Units cover their sentence in order, and each holds its head.

    Given the sentence's `text`, a head of nothing but punctuation is refused too.
    """
    reached = 0
    for number, unit in enumerate(units, 1):
        try:
            _check(unit, reached, complete=complete)
            _check_pattern(unit, scheme)
            if text is not None and unit.head:
                _check_word(text[slice(*unit.head)])
        except WenmaiError as error:
            raise error.at(tr("Unit {number}", number=number)) from None
        reached = unit.end
    if units and reached != length:
        raise WenmaiError(
            tr(
                "The units end at {reached}, but the sentence has {length} characters. Offsets "
                "count Unicode code points.",
                reached=reached,
                length=length,
            )
        )


def _check(unit: Unit, expected: int, *, complete: bool) -> None:
    if not expected == unit.start < unit.end:
        raise WenmaiError(
            tr(
                "It is [{start}, {end}), but must start at {expected} and not be empty.",
                start=unit.start,
                end=unit.end,
                expected=expected,
            )
        )
    if unit.head is None and complete:
        raise WenmaiError(tr("It has no head. Give it one, or merge it with a neighbour."))
    if unit.head and not unit.start <= unit.head[0] < unit.head[1] <= unit.end:
        raise WenmaiError(
            tr(
                "Its head {head} is empty or lies outside [{start}, {end}).",
                head=list(unit.head),
                start=unit.start,
                end=unit.end,
            )
        )


def _check_pattern(unit: Unit, scheme: Scheme) -> None:
    if unit.pattern not in (*scheme.names, None):
        known = listed(scheme.names)
        raise WenmaiError(tr("Its pattern must be one of {known}.", known=known))


def _check_word(word: str) -> None:
    if not can_be_head(word):
        shown = word[:20]
        raise WenmaiError(
            tr("Its head “{shown}” holds no word. Punctuation cannot be a head.", shown=shown)
        )
