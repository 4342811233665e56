"""Sentences, units and heads as plain data. Offsets are code points, and spans are half-open."""

import hashlib
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from inference.errors import WenmaiError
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
            "A unit needs “start” and “end” (integers) and “head” (a pair of integers).",
            "单元须包含“start”、“end”（整数）和“head”（一对整数）。",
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
        return int.from_bytes(hashlib.sha256(self.text.encode()).digest()[:8], signed=True)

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
            f"A sentence has {len(text):,} characters; the limit is {MAX_SENTENCE_LENGTH:,}.",
            f"有一个句子长达 {len(text):,} 字，上限为 {MAX_SENTENCE_LENGTH:,} 字。",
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
            raise error.at(f"Unit {number}", f"第 {number} 个单元") from None
        reached = unit.end
    if units and reached != length:
        raise WenmaiError(
            f"The units end at {reached}, but the sentence has {length} characters. "
            "Offsets count Unicode code points.",
            f"单元结束于 {reached}，但句子有 {length} 个字符。偏移量按 Unicode 码位计算。",
        )


def _check(unit: Unit, start: int, *, complete: bool) -> None:
    if not start == unit.start < unit.end:
        raise WenmaiError(
            f"It is [{unit.start}, {unit.end}), but must start at {start} and not be empty.",
            f"其范围为 [{unit.start}, {unit.end})，但应从 {start} 开始且不能为空。",
        )
    if unit.head is None and complete:
        raise WenmaiError(
            "It has no head. Give it one, or merge it with a neighbour.",
            "没有中心词。请为其指定中心词，或与相邻单元合并。",
        )
    if unit.head and not unit.start <= unit.head[0] < unit.head[1] <= unit.end:
        raise WenmaiError(
            f"Its head {list(unit.head)} is empty or lies outside [{unit.start}, {unit.end}).",
            f"中心词 {list(unit.head)} 为空，或不在 [{unit.start}, {unit.end}) 之内。",
        )


def _check_pattern(unit: Unit, scheme: Scheme) -> None:
    if unit.pattern not in (*scheme.names, None):
        known, known_zh = ", ".join(scheme.names), "、".join(scheme.names)
        raise WenmaiError(
            f"Its pattern must be one of {known}.", f"结构类型必须是 {known_zh} 之一。"
        )


def _check_word(word: str) -> None:
    if not can_be_head(word):
        shown = word[:20]
        raise WenmaiError(
            f"Its head “{shown}” holds no word. Punctuation cannot be a head.",
            f"中心词“{shown}”不含文字。标点不能作中心词。",
        )
