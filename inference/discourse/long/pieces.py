"""Cuts a tree of many paragraphs into trees that are small enough to train on."""

from collections.abc import Iterable
from dataclasses import replace

from inference.discourse.long.blocks import nest
from inference.discourse.scoring import MAX_DENSE
from inference.discourse.tree import Example, Node, Span, binarise

MAX_PIECE = 40  # units


def in_pieces(examples: Iterable[Example]) -> list[Example]:
    """Each node of an article with over MAX_DENSE paragraphs is in exactly one piece.

    In the piece above it, a piece is one unit, for which its first paragraph stands.
    """
    return [
        piece
        for example in examples
        for piece in (_cut(example) if len(example.paragraphs) > MAX_DENSE else [example])
    ]


def _cut(example: Example) -> list[Example]:
    nodes, closed, counts = binarise(example.nodes), set[Span](), dict[Span, int]()
    for node in reversed(nodes):
        sides = {child: counts.get(child, 1) for child in node.children}
        while sum(sides.values()) > MAX_PIECE:
            closed.add(larger := max(sides, key=sides.__getitem__))
            sides[larger] = 1
        counts[node.span] = sum(sides.values())
    by_gap = {node.children[0][1]: node for node in nodes}
    blocks = nest(closed, len(example.paragraphs)) if nodes else []
    return [_piece(example, units, [by_gap[last] for _, last in units[:-1]]) for units in blocks]


def _piece(example: Example, units: list[Span], nodes: list[Node]) -> Example:
    number = {end: at for at, unit in enumerate(units, 1) for end in unit}
    renumbered = [
        replace(node, children=tuple((number[a], number[b]) for a, b in node.children))
        for node in nodes
    ]
    return Example(example.title, [example.paragraphs[first - 1] for first, _ in units], renumbered)
