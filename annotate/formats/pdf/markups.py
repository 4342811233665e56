"""The annotations that people put over text to hide it (ISO 32000-1, §12.5.6)."""

from collections.abc import Iterator
from typing import Any

from pdfminer.pdftypes import dict_value, list_value, num_value, resolve1
from pdfminer.psparser import literal_name
from pdfminer.utils import Matrix, Rect, get_bound

from annotate.formats.pdf.budget import Budget
from annotate.formats.pdf.painting import Area, as_colour, is_dark, on_page, strokes

NOT_SHOWN = 0b100010  # the flags Hidden and NoView
OPAQUE = 0.9


def covers(annotations: object, matrix: Matrix, budget: Budget) -> Iterator[Area]:
    """A redaction counts even if it was only marked, and never applied."""

    def numbers(value: object) -> list[Any]:
        budget.spend(1 + len(found := list_value(value)))
        return [num_value(number) for number in found]

    for markup in map(dict_value, list_value(annotations or [])):
        budget.spend(1)
        kind = literal_name(resolve1(markup.get("Subtype", "")))
        is_shown = not int(num_value(markup.get("F", 0))) & NOT_SHOWN
        if kind != "Redact" and not (is_shown and num_value(markup.get("CA", 1)) >= OPAQUE):
            continue
        boxes: list[Rect] = []
        if kind == "Ink":
            lines = [on_page(numbers(line), matrix) for line in list_value(markup.get("InkList"))]
            boxes = list(strokes(lines, num_value(dict_value(markup.get("BS")).get("W", 1))))
        elif (
            kind == "Redact"
            or (kind == "Square" and numbers(markup.get("IC")))
            or (kind == "Highlight" and is_dark(as_colour(numbers(markup.get("C")))))
        ):
            points = on_page(numbers(markup.get("QuadPoints", markup.get("Rect"))), matrix)
            boxes = [get_bound(points[at : at + 4]) for at in range(0, len(points), 4)]
        yield from (Area(box, is_opaque=True) for box in boxes)
