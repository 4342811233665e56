"""Sentences, units, heads and arguments as plain data. Spans are half-open, in code points."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from inference.errors import WenmaiError
from inference.fingerprints import fingerprint_of, sentence_digest_of
from inference.messages import listed, tr
from inference.predicate.patterns import can_be_head
from inference.predicate.segmenting import Offsets, fragments, overlap
from inference.schemes import Scheme

MAX_SENTENCE_LENGTH = 10_000


@dataclass(frozen=True)
class Argument:
    """It may lie anywhere in its head's sentence."""

    role: str
    span: Offsets
    confidence: float | None = field(default=None, compare=False)  # of one that a model drafted

    def to_dict(self) -> dict[str, Any]:
        data = {"role": self.role, "span": list(self.span)}
        return data if self.confidence is None else data | {"confidence": round(self.confidence, 4)}

    @classmethod
    def from_dict(cls, data: Any) -> "Argument":
        """Without its confidence."""
        match data:
            case {"role": str(role), "span": [start, end]} if type(start) is type(end) is int:
                return cls(role, (start, end))
        raise WenmaiError(tr("An argument needs “role” (text) and “span” (a pair of integers)."))


def in_order(arguments: Iterable[Argument]) -> tuple[Argument, ...]:
    """By their place in the sentence, and each once."""
    return tuple(sorted(set(arguments), key=lambda one: (one.span, one.role)))


@dataclass(frozen=True)
class Unit:
    """Only a draft lacks a head. A corpus may do without patterns, event types and arguments."""

    start: int
    end: int
    head: Offsets | None
    pattern: str | None = None
    event: str | None = field(default=None, kw_only=True)
    # None says that nobody has looked for any, so such a unit teaches and scores none.
    arguments: tuple[Argument, ...] | None = field(default=None, kw_only=True)

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {"start": self.start, "end": self.end}
        data["head"] = self.head and list(self.head)
        if self.pattern:
            data["pattern"] = self.pattern
        if self.event:
            data["event"] = self.event
        if self.arguments is not None:
            data["arguments"] = [argument.to_dict() for argument in self.arguments]
        return data

    @classmethod
    def from_dict(cls, data: Any) -> "Unit":
        """This checks JSON's types, and `validate` the rest."""
        match data:
            case {"start": start, "end": end, "head": ([_, _] | None) as head} if all(
                type(number) is int for number in (start, end, *(head or ()))
            ):
                return cls(
                    start,
                    end,
                    head and (head[0], head[1]),
                    data.get("pattern"),
                    event=data.get("event"),
                    arguments=_read_arguments(data.get("arguments")),
                )
        raise WenmaiError(
            tr("A unit needs “start” and “end” (integers) and “head” (a pair of integers).")
        )


def _read_arguments(data: Any) -> tuple[Argument, ...] | None:
    if not isinstance(data, list | None):
        raise WenmaiError(tr("“arguments” must be a list."))
    return None if data is None else in_order(map(Argument.from_dict, data))


@dataclass(frozen=True)
class Example:
    """A sentence with its right units. One that has no head has no units."""

    text: str
    units: Sequence[Unit]
    document: str = ""

    @property
    def heads(self) -> list[Offsets]:
        return [unit.head for unit in self.units if unit.head]

    @property
    def fingerprint(self) -> int:
        return fingerprint_of([self.text])

    @property
    def digest(self) -> int:
        """Of its text, to the character."""
        return sentence_digest_of(self.text)

    def by_unit(self) -> list["Example"]:
        """Each unit as a sentence of its own, without its arguments."""
        return [
            Example(self.text[unit.start : unit.end], [_from_zero(unit)], self.document)
            for unit in self.units
        ]


def _from_zero(unit: Unit) -> Unit:
    head = unit.head and (unit.head[0] - unit.start, unit.head[1] - unit.start)
    return Unit(0, unit.end - unit.start, head, unit.pattern, event=unit.event)


def units_around(text: str, heads: Sequence[tuple[Offsets, str | None]]) -> list[Unit]:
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
    scheme: Scheme,
    text: str | None = None,
) -> None:
    """Units cover their sentence in order, and each holds its head.

    Given the sentence's `text`, a head of nothing but punctuation is refused too. Roles and event
    types are checked if the scheme has any.
    """
    reached = 0
    for number, unit in enumerate(units, 1):
        try:
            _check(unit, reached, complete=complete)
            _check_labels(unit, scheme)
            for argument in unit.arguments or ():
                _check_argument(argument, unit, length, scheme)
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


def _check_labels(unit: Unit, scheme: Scheme) -> None:
    if unit.pattern not in (*scheme.names, None):
        known = listed(scheme.names)
        raise WenmaiError(tr("Its pattern must be one of {known}.", known=known))
    if scheme.events and unit.event not in (*scheme.event_names, None):
        known = listed(scheme.event_names)
        raise WenmaiError(tr("Its event type must be one of {known}.", known=known))


def _check_argument(argument: Argument, unit: Unit, length: int, scheme: Scheme) -> None:
    span = list(argument.span)
    if not 0 <= span[0] < span[1] <= length:
        raise WenmaiError(
            tr("Its argument {span} is empty or lies outside the sentence.", span=span)
        )
    if not unit.head:
        raise WenmaiError(tr("It has arguments, but no head."))
    if overlap(argument.span, unit.head):
        raise WenmaiError(tr("Its argument {span} overlaps its head.", span=span))
    if scheme.roles and argument.role not in scheme.role_names:
        known = listed(scheme.role_names)
        raise WenmaiError(
            tr("The role of its argument {span} must be one of {known}.", span=span, known=known)
        )


def _check_word(word: str) -> None:
    if not can_be_head(word):
        shown = word[:20]
        raise WenmaiError(
            tr("Its head “{shown}” holds no word. Punctuation cannot be a head.", shown=shown)
        )
