"""From an article's scoring and a person's pins to a labelled tree."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from inference.discourse.decoding import Step, Strategy, confidences, decode
from inference.discourse.pins import Pin, holding
from inference.discourse.scoring import Scoring
from inference.discourse.tree import (
    Node,
    Span,
    binarise,
    by_span,
    check_spans,
    flatten,
    not_a_list,
    show,
)
from inference.errors import TreeError
from inference.messages import tr
from inference.schemes import ALL, Scheme


def build(
    scoring: Scoring,
    *,
    pins: Sequence[Pin] = (),
    previous: Iterable[Node] = (),
    strategy: Strategy = "both",
    scheme: Scheme | None = None,
) -> tuple[list[Node], list[Step]]:
    """The tree in which every pin holds, and its trace.

    A node of `previous` that comes out with the same children keeps its relation and Center, and
    so does a list that gains a child. A `scheme` must match the scoring's, and gives the usual
    Centers.
    """
    scheme = _matching(scheme, scoring)
    check_spans({span for pin in pins for span in pin.spans}, scoring.size)
    if scoring.size == 1:
        return [], []
    pairs, sureness, trace = decode(
        scoring.cube, pointers=scoring.pointers, strategy=strategy, pins=pins
    )
    before = by_span(binarise(previous))
    lists = {pin.span for pin in pins if pin.tails}
    found: dict[Span, Node] = {}
    for pair, confidence in zip(pairs, sureness, strict=True):
        node = scoring.label(pair, confidence)
        if (old := before.get(node.span)) and (old.children == pair or old.span in lists):
            node = replace(node, relation=old.relation, center=old.center)
        found[node.span] = node
    _relabel(found, pins, scheme)
    keep = {span for pin in pins for span in (pin.span, *pin.children)}
    nodes = flatten(found.values(), keep=keep, scheme=scheme)
    if broken := set(pins).difference(holding(pins, nodes)):
        span = show(min(pin.span for pin in broken))
        raise TreeError(tr("A pin on {span} contradicts another pin.", span=span))
    return nodes, trace


def rate(
    scoring: Scoring,
    nodes: Sequence[Node],
    *,
    pins: Sequence[Pin] = (),
    scheme: Scheme | None = None,
) -> list[Node]:
    """The same nodes, with what the model thinks of each."""
    _matching(scheme, scoring)
    if not nodes:
        return []
    sureness = confidences(scoring.cube, [node.span for node in nodes], pins)
    return [
        replace(scoring.label(n.children, confidence), relation=n.relation, center=n.center)
        for n, confidence in zip(nodes, sureness, strict=True)
    ]


def _matching(scheme: Scheme | None, scoring: Scoring) -> Scheme:
    if scheme:
        scheme.require_match(scoring.scheme, tr("The prediction"))
    return scheme or scoring.scheme


def _relabel(found: dict[Span, Node], pins: Sequence[Pin], scheme: Scheme) -> None:
    """Give the nodes of a binary tree the labels that the pins ask for."""
    for pin in pins:
        if pin.relation and pin.relation != found[pin.span].relation:
            usual = scheme.usual_center(pin.relation)
            found[pin.span] = replace(found[pin.span], relation=pin.relation, center=usual)
    for pin in pins:
        if pin.center:
            found[pin.span] = _with_center(found[pin.span], pin.center, scheme)
    for pin in pins:
        if pin.tails:  # a chain with one list's label throughout, which `flatten` makes one node
            if not scheme.default_list:
                raise not_a_list(scheme)
            chain = [found[span] for span in (pin.span, *pin.tails)]
            offers = [*(n.relation for n in chain), *dict(chain[0].ranking)]
            relation = next((name for name in offers if name in scheme.nary), scheme.default_list)
            found |= {n.span: replace(n, relation=relation, center=ALL) for n in chain}


def _with_center(node: Node, center: int, scheme: Scheme) -> Node:
    """If its relation does not allow that Center, it takes the likeliest one that does."""
    for name in (node.relation, *dict(node.ranking), *scheme.names):
        if center in scheme[name].centers:
            return replace(node, relation=name, center=center)
    raise TreeError(tr("No relation of this scheme allows Center {center}.", center=center))
