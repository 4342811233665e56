"""Writes a table as CSV that a spreadsheet opens as text, and never runs."""

import csv
import io
from collections.abc import Iterable

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")


def to_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte order mark, without which Excel garbles Chinese."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_escaped, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _escaped(cell: object) -> object:
    if isinstance(cell, float):
        return round(cell, 3)
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
