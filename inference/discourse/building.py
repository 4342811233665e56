"""From an article's scoring and a person's pins to a labelled tree."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from inference.discourse.decoding import Decoded, Step, Strategy, confidences, decode
from inference.discourse.long.decoding import Blocks
from inference.discourse.long.scoring import LongScoring
from inference.discourse.pins import Pin, holding
from inference.discourse.relabelling import relabel
from inference.discourse.scoring import AnyScoring, Scoring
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
    scoring: AnyScoring,
    *,
    pins: Sequence[Pin] = (),
    previous: Iterable[Node] = (),
    strategy: Strategy = "both",
    scheme: Scheme | None = None,
    onto: Scheme | None = None,
) -> tuple[list[Node], list[Step]]:
    """The tree in which every pin holds, and its trace.

    A node of `previous` that comes out with the same children keeps its relation and Center, and
    so does a list that gains a child. A `scheme` must match the scoring's, and gives the usual
    Centers. `onto` need not match: the model's labels are mapped onto it.
    """
    matched = _matching(scheme, scoring)
    scheme = onto or matched
    _check(pins, scoring)
    if scoring.size == 1:
        return [], []
    pairs, sureness, trace = decode_any(scoring, strategy=strategy, pins=pins)
    before = by_span(binarise(previous))
    lists = {pin.span for pin in pins if pin.tails}
    found: dict[Span, Node] = {}
    for node in _labelled(scoring, pairs, sureness, onto):
        old = before.get(node.span)
        stays = old and (old.children == node.children or old.span in lists)
        found[node.span] = _labelled_as(node, old) if old and stays else node
    _relabel(found, pins, scheme)
    keep = {span for pin in pins for span in (pin.span, *pin.children)}
    nodes = flatten(found.values(), keep=keep, scheme=scheme)
    if broken := set(pins).difference(holding(pins, nodes)):
        span = show(min(pin.span for pin in broken))
        raise TreeError(tr("A pin on {span} contradicts another pin.", span=span))
    return nodes, trace


def rate(
    scoring: AnyScoring,
    nodes: Sequence[Node],
    *,
    pins: Sequence[Pin] = (),
    scheme: Scheme | None = None,
    onto: Scheme | None = None,
) -> list[Node]:
    """The same nodes, with what the model thinks of each."""
    _matching(scheme, scoring)
    if not nodes:
        return []
    _check(pins, scoring)
    spans = [node.span for node in nodes]
    if isinstance(scoring, Scoring):
        sureness = confidences(scoring.cube, spans, pins)
    else:
        sureness = Blocks(scoring, pins).confidences(spans)
    rated = _labelled(scoring, [node.children for node in nodes], sureness, onto)
    return list(map(_labelled_as, rated, nodes))


def decode_any(
    scoring: AnyScoring, *, strategy: Strategy = "both", pins: Sequence[Pin] = ()
) -> Decoded:
    if isinstance(scoring, Scoring):
        return decode(scoring.cube, pointers=scoring.pointers, strategy=strategy, pins=pins)
    return Blocks(scoring, pins, strategy).decoded()


def _check(pins: Sequence[Pin], scoring: AnyScoring) -> None:
    spans = {span for pin in pins for span in pin.spans}
    check_spans(spans, scoring.size, segmented=isinstance(scoring, LongScoring))


def _labelled(
    scoring: AnyScoring,
    families: Sequence[tuple[Span, ...]],
    sureness: Sequence[float],
    onto: Scheme | None,
) -> list[Node]:
    nodes = scoring.label_all(families, sureness)
    if onto and onto.differences(scoring.scheme):
        return [relabel(node, onto) for node in nodes]
    return nodes


def _labelled_as(node: Node, model: Node) -> Node:
    return Node(node.children, model.relation, model.center, node.confidence, node.ranking)


def _matching(scheme: Scheme | None, scoring: AnyScoring) -> Scheme:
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
