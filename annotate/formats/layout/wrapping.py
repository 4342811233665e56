"""Finds out whether plain text was wrapped at a fixed width, as text copied from a PDF is."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from annotate.formats.layout.joining import (
    PUNCTUATED,
    Line,
    ends_sentence,
    glue,
    group_lines,
    is_cut,
    width_of,
)
from annotate.formats.left_out import PAGE_NUMBER, RUNNING_HEAD, LeftOut, Prose
from annotate.formats.text import clean_line, clean_lines

NARROWEST, WIDEST = 10, 130  # margins, in Chinese characters
LONE_CUT = (16, 60)  # the margins at which one cut line is evidence enough
NUMBER = r"[\d一二三四五六七八九十]{1,4}"
PAGE_NUMBER_LINE = re.compile(
    rf"(?:[-—–－~·]\d{{1,4}}[-—–－~·]|\d{{1,3}}(?:/\d{{1,3}})?|page\d{{1,4}}(?:of\d{{1,4}})?"
    rf"|(?:共{NUMBER}[页頁][，,/]?)?第{NUMBER}[页頁](?:[，,/]?[（(]?共{NUMBER}[页頁][）)]?)?)",
    re.IGNORECASE,
)
TABLE_RULE = re.compile("[─-╿]")  # starts each line of a table that is drawn with characters

Measure = Callable[[str], float]


class Typed(NamedTuple):
    text: str
    indent: float
    blanks: int  # the empty lines above it


class Margin(NamedTuple):
    """Wrapped lines end between `low` and `high`."""

    share: float  # of the cut lines that do
    low: float
    high: float
    measure: Measure


def unwrap(text: str) -> Prose:
    """The paragraphs of a text. If it is not wrapped, they are its lines without their indents."""
    plain = clean_lines(text)
    if not any(map(is_cut, plain[:-1])) or not any(map(ends_sentence, plain)):
        return Prose(plain, [])
    typed, left_out = _without_page_numbers(_typed(text))
    # Programs wrap by counting characters; a page wraps by their width.
    prose = [line for line in typed if not TABLE_RULE.match(line.text)]
    margins = [margin for measure in (len, width_of) if (margin := _margin(prose, measure))]
    if not margins:
        return Prose(plain, [])
    margin = max(margins, key=lambda margin: (margin.share, margin.low - margin.high))
    cuts_words = margin.low == margin.high
    join: Callable[[list[str]], str] = "".join if cuts_words else glue
    return Prose([join(lines) for lines in group_lines(_measured(typed, margin))], left_out)


def is_page_number(text: str) -> bool:
    return len(text) < 40 and bool(PAGE_NUMBER_LINE.fullmatch("".join(text.split())))


def _typed(text: str) -> list[Typed]:
    lines, blanks = [], 0
    for line in text.splitlines():
        if stripped := clean_line(line):
            lines.append(
                Typed(stripped, width_of(line[: line.find(stripped)].expandtabs(4)), blanks)
            )
        blanks = 0 if stripped else blanks + 1
    return lines


def _without_page_numbers(lines: list[Typed]) -> tuple[list[Typed], list[LeftOut]]:
    """A line that stands beside a page number again and again is a running header."""
    reasons = {at: PAGE_NUMBER for at, line in enumerate(lines) if is_page_number(line.text)}
    beside = {at + step for at in reasons for step in (-1, 1) if 0 <= at + step < len(lines)}
    repeats = Counter(lines[at].text for at in beside if not PUNCTUATED.search(lines[at].text))
    heads = {at for at in beside if repeats[lines[at].text] > 1}
    reasons = dict.fromkeys(heads, RUNNING_HEAD) | reasons
    kept = [line for at, line in enumerate(lines) if at not in reasons]
    return kept, [LeftOut(lines[at].text, reasons[at]) for at in sorted(reasons)]


def _margin(lines: Sequence[Typed], measure: Measure) -> Margin | None:
    """Where most of the lines that stop in mid-sentence end, if that shows wrapping."""
    ends = [line.indent + measure(line.text) for line in lines]
    cuts = [at for at, line in enumerate(lines[:-1]) if is_cut(line.text) and ends[at] >= NARROWEST]
    ordered = sorted(ends[at] for at in cuts)

    def count_near(high: float) -> int:
        return bisect_right(ordered, high) - bisect_left(ordered, high - _slack(high))

    high = max(set(ordered), key=lambda high: (count_near(high), high), default=0)
    near = [at for at in cuts if high - _slack(high) <= ends[at] <= high]
    limit = high + _slack(high) + 1
    # A line that ends in a comma may be verse, and a first line with a comma may be a headline.
    evidence = [
        at
        for at in near
        if lines[at].text[-1].isalnum()
        and ends[at + 1] <= limit
        and (at or lines[at].indent or "。" in lines[at].text)
    ]
    if sum(end > limit for end in ends) > len(ends) / 10:  # only some paragraphs can be wrapped
        is_wrapped = sum("。" in lines[at].text for at in evidence) >= 3
    elif len(evidence) == 1:
        line, following = lines[evidence[0] : evidence[0] + 2]
        is_tighter = following.indent < line.indent or following.blanks < line.blanks
        is_wrapped = is_tighter or LONE_CUT[0] <= high <= LONE_CUT[1]
    else:
        is_wrapped = bool(evidence)
    if not is_wrapped or high > WIDEST or len(near) < len(cuts) / 2:
        return None
    return Margin(len(near) / len(cuts), min(ends[at] for at in near), high, measure)


def _slack(margin: float) -> float:
    """Lines differ a little: no line starts with a comma, and digits are narrow."""
    return max(2.5, margin / 10)


def _measured(lines: Sequence[Typed], margin: Margin) -> list[Line]:
    wrapped = [b for a, b in pairwise(lines) if is_cut(a.text)]
    left, spacing = mode(line.indent for line in wrapped), mode(line.blanks for line in wrapped)
    limit = margin.high + _slack(margin.high) + 3
    ends = [line.indent + margin.measure(line.text) for line in lines]
    return [
        Line(
            line.text,
            indent=line.indent - left,
            room=margin.low - ends[at],
            is_apart=line.blanks > spacing,
            is_first=ends[at] > limit or ends[at - 1] > limit,  # such a line was not wrapped
        )
        for at, line in enumerate(lines)
    ]
