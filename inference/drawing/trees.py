"""A tree beside its text, on a CSS grid, so that the browser wraps the text and places the lines.

Each leaf has two rows of the grid, and so has the gap after it. That puts a grid line through the
middle of each, where edges begin and end. A node's label stands in one of its own gaps.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from inference.discourse.trees.segments import Segment, leaf_texts, read_segments
from inference.discourse.trees.tree import Node, Span, show, top_down, validate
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
from inference.schemes import CENTERS, Scheme

ROOM, NARROWEST, WIDEST = 260, 5, 26  # pixels: for all levels, and for one
MANY = 40  # a tree with more leaves scrolls in a box


class Point(NamedTuple):
    level: int  # 0 for a leaf
    line: int  # of the grid


def parse_html(record: Mapping[str, Any], scheme: Scheme | None) -> str:
    paragraphs, given = record["paragraphs"], record.get("segments")
    segments = None if given is None else read_segments(given, paragraphs)
    texts = leaf_texts(paragraphs, segments)
    nodes = {Node.from_dict(data): data for data in record["nodes"]}
    _check([*nodes], len(texts), segmented=bool(segments))
    scheme = scheme or scheme_with({node.relation for node in nodes})

    points = _points([*nodes], len(texts))
    levels = max(point.level for point in points.values())
    step = min(max(ROOM // max(levels, 1), NARROWEST), WIDEST)
    root = figure()
    if title := record.get("title"):
        add(root, "div", str(title), style="font-weight:600;font-size:16px;margin-bottom:6px")
    style = f"display:grid;grid-template-columns:{step * levels}px minmax(16em,48em)"
    box = add(root, "div", style="max-height:46em;overflow:auto" if len(texts) > MANY else "")
    grid = add(box, "div", style=style)
    # In reading order, for whoever copies the text or hears it.
    by_line = {points[node.span].line: node for node in nodes}
    for number, text in enumerate(texts, 1):
        _add_leaf(grid, number, text, segments)
        if node := by_line.get(4 * number):
            name, colour = appearance(node.relation, scheme)
            left = step * (levels - points[node.span].level)
            _add_edges(grid, node, points, left=left, step=step, colour=colour)
            _add_label(grid, nodes[node], name, line=4 * number, left=left, colour=colour)
        elif number < len(texts):
            add(grid, "div", style=f"{_cell(4 * number, '2')};height:6px")
    if nodes:
        add(root, "div", "A thick line leads to a nucleus. 粗线通向核心。", style=FAINT)
    return to_html(root)


def _check(nodes: Sequence[Node], size: int, *, segmented: bool) -> None:
    """Only the shape: any relation can be drawn, and so can a forest."""
    names = {node.relation for node in nodes}
    labels = [{"name": name, "centers": [*CENTERS], "is_nary": True} for name in sorted(names)]
    if labels:
        anything = Scheme.from_dict({"name": "any", "labels": labels})
        validate(nodes, size, complete=False, scheme=anything, segmented=segmented)


def _points(nodes: Sequence[Node], size: int) -> dict[Span, Point]:
    points = {(number, number): Point(0, 4 * number - 2) for number in range(1, size + 1)}
    for node in reversed(top_down(nodes)):
        gap = node.children[len(node.children) // 2 - 1][1]
        points[node.span] = Point(1 + max(points[child].level for child in node.children), 4 * gap)
    return points


def _cell(line: int, column: str) -> str:
    return f"grid-row:{line - 1}/{line + 1};grid-column:{column}"


def _add_leaf(grid: Element, number: int, text: str, segments: Sequence[Segment] | None) -> None:
    style = f"display:flex;gap:8px;padding:2px 8px;border:{FRAME};border-radius:6px"
    leaf = add(grid, "div", style=f"{_cell(4 * number - 2, '2')};{style}")
    add(leaf, "b", str(number), style="opacity:.75")
    add(leaf, "span", text, style="flex:1;white-space:pre-wrap;overflow-wrap:anywhere")
    if segments and segments[-1].paragraph > 1 and segments[number - 1].start == 0:
        add(leaf, "span", f"¶{segments[number - 1].paragraph}", style=FAINT)


def _add_edges(
    grid: Element, node: Node, points: Mapping[Span, Point], *, left: int, step: int, colour: str
) -> None:
    start = points[node.span]
    for child in node.children:
        end = points[child]
        top, bottom = sorted((start.line, end.line))
        side = "top" if end.line == top else "bottom"
        radius = 6 if child in (node.children[0], node.children[-1]) else 0
        border = f"{3 if child in node.nuclei else 1}px solid {colour}"
        style = (
            f"grid-row:{top}/{bottom};grid-column:1;box-sizing:border-box;margin-left:{left}px;"
            f"width:{step * (start.level - end.level)}px;border-left:{border};"
            f"border-{side}:{border};border-{side}-left-radius:{radius}px"
        )
        add(grid, "div", style=style)


def _add_label(
    grid: Element, data: Mapping[str, Any], name: str, *, line: int, left: int, colour: str
) -> None:
    style = (
        f"{_cell(line, '1/3')};justify-self:start;margin:3px 0 3px {left + 5}px;padding:0 6px;"
        f"border-radius:4px;background:{colour}2e;font-size:12px;white-space:nowrap"
    )
    span = show(Node.from_dict(data).span)
    label = add(grid, "div", name, style=style, title=f"{span} {percent(data.get('confidence'))}")
    match data.get("ranking"):
        case [{"relation": relation, "confidence": chance}, *_] if relation == data["relation"]:
            add(label, "span", f" {percent(chance)}", style=FAINT)
