"""Takes the numbers of its lines out of a page's left or right margin."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from annotate.formats.layout.joining import is_cut
from annotate.formats.pdf.rows import Row

FEWEST = 3
MAX_DIGITS = 5


class _Numbered(NamedTuple):
    number: Row
    rest: Row
    whole: Row


def without_line_numbers(rows: list[Row], *, are_expected: bool) -> tuple[list[Row], list[str]]:
    """With `are_expected`, as after a page that had some, one number is enough."""
    for is_left in (True, False):
        found = _outermost(rows, is_left=is_left)
        rests = {one.whole: one.rest for one in found}
        text = [rest for row in rows if (rest := rests.get(row, row)).inked]
        numbers = [one.number for one in found]
        if text and numbers and _count_lines(numbers, text, are_expected=are_expected):
            return text, [number.text for number in numbers]
    return rows, []


def _outermost(rows: Sequence[Row], *, is_left: bool) -> list[_Numbered]:
    """The numbers that stand one under another at that end of their rows, from the top down."""
    found = []
    for row in rows:
        number, rest = row, Row([])
        if row.gaps:
            before, after = row.split(row.gaps[0 if is_left else -1][1])
            number, rest = (before, after) if is_left else (after, before)
        if number.text.isdecimal() and len(number.text) <= MAX_DIGITS:
            found.append(_Numbered(number, rest, row))
    if not found:
        return []
    edge = (min if is_left else max)(one.number.right for one in found)
    aligned = [one for one in found if abs(one.number.right - edge) < 1.5 * one.number.size]
    return sorted(aligned, key=lambda one: -one.number.y)


def _count_lines(numbers: Sequence[Row], text: Sequence[Row], *, are_expected: bool) -> bool:
    """Unlike those of paragraphs or of a table's rows, which stand in the text or skip lines."""
    top, bottom = numbers[0].y + numbers[0].size / 2, numbers[-1].y - numbers[-1].size / 2
    left, right = min(one.left for one in numbers), max(one.right for one in numbers)
    beside = [row for row in text if bottom <= row.y <= top]
    if not beside or any(row.left < right and row.right > left for row in beside):
        return False
    values = [int(number.text) for number in numbers]
    steps = {b - a for a, b in pairwise(values)}
    lines = len({round(row.y / 4) for row in beside})
    if len(steps) > 1 or min(steps, default=1) < 1 or lines > values[-1] - values[0] + 1:
        return False
    is_padded = numbers[0].text.startswith("0")
    if are_expected or (is_padded and values[0] == 1 and len(numbers) >= FEWEST):
        return True
    is_prose = sum(is_cut(row.text) for row in beside) >= len(beside) / 5
    return len(numbers) >= (2 if steps <= {5, 10} and steps else FEWEST) and is_prose
