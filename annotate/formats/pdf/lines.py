"""A page's characters, gathered into lines in reading order."""

import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from pdfminer.layout import LTChar

from annotate.formats.pdf.columns import in_columns
from annotate.formats.pdf.rows import Row

# Fonts draw a character and its radical with one glyph, and a PDF often names the radical.
RADICALS_AND_LIGATURES = {
    code: unicodedata.normalize("NFKC", chr(code))
    for code in (*range(0x2F00, 0x2FD6), *range(0xFB00, 0xFB07))
} | {
    ord(radical): character
    for radical, character in zip(
        "⼾⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
        "户民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
        strict=True,
    )
}
CONTROLS = dict.fromkeys([*range(0x20), 0x85, 0x2028, 0x2029], " ")
AS_TYPED = RADICALS_AND_LIGATURES | CONTROLS | {ord("⸺"): "——"}
MAX_COLUMNS = 8


@dataclass(frozen=True)
class Printed:
    """A line on a page. Lengths are in points, from the bottom left corner."""

    text: str
    left: float
    right: float
    y: float
    size: float


def rows_of(characters: Iterable[LTChar]) -> list[Row]:
    """In the order in which they were drawn."""
    rows: defaultdict[int, list[list[LTChar]]] = defaultdict(list)
    runs = []
    for run in _runs(characters):
        row = rows[round(run[0].matrix[5] / 2)]
        # Some programs draw a line's digits and Latin letters after its Chinese characters.
        if host := next((other for other in row[-MAX_COLUMNS:] if _touches(other, run)), None):
            host[-1:-1] = run
        else:
            row.append(run)
            runs.append(run)
    ordered = (Row(sorted(run, key=attrgetter("x0"))) for run in runs)
    return [one for one in ordered if one.inked]


def lines_of(rows: Sequence[Row], hidden: Container[LTChar]) -> list[Printed]:
    """Columns are taken in the order in which they were drawn, unless that was row by row.

    A hidden character only takes its room, so that its line does not seem to end a paragraph.
    """
    by_column = in_columns(rows)
    lines = [line for row in by_column or rows if (line := _printed(row, hidden))]
    has_columns = any(b.y >= a.y and b.left > a.right for a, b in pairwise(lines))
    if by_column or has_columns:
        return lines
    return sorted(lines, key=lambda line: (-round(line.y), line.left))


def _runs(characters: Iterable[LTChar]) -> list[list[LTChar]]:
    runs: list[list[LTChar]] = []
    for character in characters:
        last = runs[-1][-1] if runs else None
        if not last or abs(character.y0 - last.y0) > 0.6 * max(character.size, last.size):
            runs.append([])
        runs[-1].append(character)
    return runs


def _touches(line: list[LTChar], run: list[LTChar]) -> bool:
    return line[0].x0 - line[0].size <= run[0].x0 <= line[-1].x1 + line[-1].size / 2


def _printed(row: Row, hidden: Container[LTChar]) -> Printed | None:
    if not (ordered := [character for character in row.characters if character not in hidden]):
        return None
    pieces = [ordered[0].get_text()]
    for before, character in pairwise(ordered):
        previous, text = before.get_text(), character.get_text()
        if text == previous and character.x0 - before.x0 < character.width / 4:
            continue  # drawn twice, to look bold
        is_latin = (previous + text).isascii()
        is_spaced = character.x0 - before.x1 > row.size * (0.2 if is_latin else 0.9)
        pieces.append(f" {text}" if is_spaced and previous.strip() and text.strip() else text)
    text = "".join(pieces).translate(AS_TYPED).strip()
    return Printed(text, row.left, row.right, row.y, row.size) if text else None
