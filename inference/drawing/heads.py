"""A sentence with a frame around each unit, and each head marked with its pattern."""

from collections.abc import Mapping
from typing import Any

from inference.drawing.markup import (
    FAINT,
    FRAME,
    add,
    appearance,
    figure,
    percent,
    scheme_with,
    to_html,
)
from inference.predicate.units import Unit, validate
from inference.schemes import HEADS, Scheme


def tagging_html(record: Mapping[str, Any], scheme: Scheme | None) -> str:
    text = record["text"]
    units = [Unit.from_dict(data) for data in record["units"]]
    unlabelled = [Unit(unit.start, unit.end, unit.head) for unit in units]
    validate(unlabelled, len(text), complete=False, scheme=HEADS)
    scheme = scheme or scheme_with({str(unit.pattern) for unit in units if unit.pattern})

    root = figure()
    style = "display:flex;flex-wrap:wrap;align-items:baseline;gap:6px;font-size:16px"
    row = add(root, "div", "" if units else text, style=f"{style};white-space:pre-wrap")
    for unit, data in zip(units, record["units"], strict=True):
        box = add(row, "div", style=f"padding:3px 8px;border:{FRAME};border-radius:6px")
        start, end = unit.head or (unit.end, unit.end)
        line = add(box, "div", text[unit.start : start], style="overflow-wrap:anywhere")
        if unit.head:
            name, colour = appearance(str(unit.pattern or ""), scheme)
            style = f"padding:0 2px;background:{colour}2e;border-bottom:3px solid {colour}"
            add(line, "b", text[start:end], style=style).tail = text[end : unit.end]
            caption = f"{name} {percent(data.get('confidence'))}".strip()
            add(box, "div", caption, style=f"{FAINT};margin-top:3px")
    return to_html(root)
