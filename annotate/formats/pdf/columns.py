"""Puts columns that were drawn row by row into reading order. A table's rows stay whole."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from annotate.formats.layout.joining import is_unfinished
from annotate.formats.pdf.rows import Row

NARROWEST = 7  # characters in a column's line
GUTTER = 0.9  # characters, at the least
TRIED = 6  # places for a gutter
MAX_GUTTERS = 7
MARKS = set("，。、；,.")


def in_columns(rows: Sequence[Row], gutters: int = MAX_GUTTERS) -> list[Row] | None:
    """None if no part of the page has such columns. `rows` are in the order of drawing."""
    if not gutters or len(rows) < 2:
        return None
    order = {row: at for at, row in enumerate(rows)}
    for x in sorted(_places(rows), key=lambda x: sum(_crosses(row, x) for row in rows)):
        ordered, is_found = list[Row](), False
        # A line across the gutter, such as a headline, ends the columns above it.
        for is_across, band in groupby(_downwards(rows), lambda row, x=x: _crosses(row, x)):  # type: ignore[misc]
            drawn = sorted(band, key=order.__getitem__)
            columns = None if is_across else _on_either_side(drawn, x)
            is_found = is_found or bool(columns)
            for part in columns or [drawn]:
                ordered += (columns and in_columns(part, gutters - 1)) or _downwards(part)
        if is_found:
            return ordered
    return None


def _places(rows: Sequence[Row]) -> list[float]:
    """Just left of where text most often starts, away from the left margin."""
    margin = min(row.left for row in rows)
    starts = Counter(
        round(start - GUTTER / 2 * row.size)
        for row in rows
        for start in (row.left, *(end for _, end in row.gaps))
        if start > margin + NARROWEST * row.size
    )
    return [x for x, _ in starts.most_common(TRIED)]


def _crosses(row: Row, x: float) -> bool:
    wide = ((start, end) for start, end in row.gaps if end - start >= GUTTER * row.size)
    return row.left < x < row.right and not any(start < x < end for start, end in wide)


def _on_either_side(rows: Sequence[Row], x: float) -> list[list[Row]] | None:
    parts = [(side, part) for row in rows for side, part in enumerate(row.split(x)) if part.inked]
    left, right = ([part for side, part in parts if side == wanted] for wanted in (0, 1))
    turns = sum(a != b for (a, _), (b, _) in pairwise(parts))
    if not 2 <= min(len(left), len(right)) <= turns:
        return None
    is_prose = _wraps(left) and (_wraps(right) or (len(right) < 3 and _is_punctuated(right)))
    return [left, right] if is_prose else None


def _wraps(column: Sequence[Row]) -> bool:
    """Whether it is prose whose lines run on from one to the next, unlike a table's cells."""
    edge = max(row.right for row in column)
    full = [row for row in column if row.right > edge - 2.5 * row.size and _is_long(row)]
    cut = [row for row in full if is_unfinished(row.text)]
    return len(cut) >= len(column) / 4 and _is_punctuated(column)


def _is_long(row: Row) -> bool:
    ends = [
        row.left,
        *(x for gap in row.gaps if gap[1] - gap[0] > row.size for x in gap),
        row.right,
    ]
    return ends[-1] - ends[-2] >= NARROWEST * row.size


def _is_punctuated(column: Sequence[Row]) -> bool:
    return any(
        mark in MARKS and not before.isdigit()
        for row in column
        for before, mark in pairwise(row.text)
    ) or any("。" in row.text for row in column)


def _downwards(rows: Sequence[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (-round(row.y), row.left))
