"""A person's decisions about a tree, which every later parse must respect."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from inference.discourse.trees.segments import MAX_UNITS
from inference.discourse.trees.tree import Node, Span, by_span, is_span
from inference.errors import TreeError
from inference.messages import tr
from inference.schemes import CENTERS, Scheme

Action = Literal["split", "combine"]

MAX_PINS = 4 * MAX_UNITS  # a node has four facts to pin


class Move(NamedTuple):
    action: Action
    boundary: int  # the leaf to the left of the gap


@dataclass(frozen=True)
class Pin:
    """The span is a node, and has whichever of these children, relation and Center are given."""

    span: Span
    children: tuple[Span, ...] = ()
    relation: str | None = None
    center: int | None = None
    # For a decision made in the trace: the moves that led to it, and last the person's own.
    route: tuple[Move, ...] = ()

    @property
    def tails(self) -> list[Span]:
        """The nodes that binarising adds under it."""
        return [(first, self.span[1]) for first, _ in self.children[1:-1]]

    @property
    def spans(self) -> set[Span]:
        """What a binary tree must hold."""
        return {span for span in (self.span, *self.children, *self.tails) if span[0] < span[1]}

    def to_dict(self) -> dict[str, Any]:
        facts = {
            "span": list(self.span),
            "children": [list(child) for child in self.children],
            "relation": self.relation,
            "center": self.center,
            "route": [move._asdict() for move in self.route],
        }
        return {name: fact for name, fact in facts.items() if fact}

    @classmethod
    def from_dict(cls, data: Any, *, scheme: Scheme) -> "Pin":
        nothing: dict[str, Any] = {"children": [], "relation": None, "center": None, "route": []}
        match nothing | data if isinstance(data, dict) else None:
            case {
                "span": span,
                "children": [*children],
                "relation": relation,
                "center": center,
                "route": [*route],
            } if (
                all(map(is_span, [span, *children]))
                and span[0] < span[1]
                and (not children or _divide(children, span))
                and relation in (None, *scheme.names)
                and (center is None or (type(center) is int and center in CENTERS))
                and len(route) <= MAX_UNITS
                and all(map(_is_move, route))
            ):
                moves = tuple(Move(move["action"], move["boundary"]) for move in route)
                return cls(tuple(span), tuple(map(tuple, children)), relation, center, moves)
        raise TreeError(
            tr(
                "A pin needs a “span” of two or more paragraphs or segments. It may have "
                "“children” that make up the span, a “relation”, a “center” and a “route”."
            )
        )


def read_pins(data: Any, *, scheme: Scheme) -> list[Pin]:
    if not isinstance(data, list) or len(data) > MAX_PINS:
        raise TreeError(tr("“pins” must be a list of at most {limit} pins.", limit=MAX_PINS))
    return [Pin.from_dict(pin, scheme=scheme) for pin in data]


def holding(pins: Iterable[Pin], nodes: Iterable[Node]) -> list[Pin]:
    """Those of the pins that are true of the tree."""
    found = by_span(nodes)
    return [
        pin
        for pin in pins
        if (node := found.get(pin.span))
        and pin.children in ((), node.children)
        and pin.relation in (None, node.relation)
        and pin.center in (None, node.center)
    ]


def _divide(children: Sequence[Span], span: Span) -> bool:
    return (
        len(children) > 1
        and (children[0][0], children[-1][1]) == tuple(span)
        and all(first <= last for first, last in children)
        and all(left[1] + 1 == right[0] for left, right in pairwise(children))
    )


def _is_move(data: Any) -> bool:
    match data:
        case {"action": "split" | "combine", "boundary": boundary}:
            return type(boundary) is int
    return False
