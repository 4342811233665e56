"""From an article's scoring and a person's pins to a labelled tree."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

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
    parsing = Parsing(scoring, pins=pins, strategy=strategy, scheme=scheme, onto=onto)
    return parsing.tree(previous), parsing.trace


def rate(
    scoring: AnyScoring,
    nodes: Sequence[Node],
    *,
    pins: Sequence[Pin] = (),
    scheme: Scheme | None = None,
    onto: Scheme | None = None,
) -> list[Node]:
    """The same nodes, with what the model thinks of each."""
    return Parsing(scoring, pins=pins, scheme=scheme, onto=onto).rate(nodes)


class Parsing:
    """`build` and `rate` for one set of pins, with the decoding that they share done once."""

    def __init__(
        self,
        scoring: AnyScoring,
        *,
        pins: Sequence[Pin] = (),
        strategy: Strategy = "both",
        scheme: Scheme | None = None,
        onto: Scheme | None = None,
    ) -> None:
        if scheme:
            scheme.require_match(scoring.scheme, tr("The prediction"))
        spans = {span for pin in pins for span in pin.spans}
        check_spans(spans, scoring.size, segmented=isinstance(scoring, LongScoring))
        self._scoring, self._pins, self._strategy = scoring, pins, strategy
        self._scheme = onto or scheme or scoring.scheme

    @cached_property
    def decoded(self) -> Decoded:
        scoring, strategy = self._scoring, self._strategy
        if scoring.size == 1:
            return Decoded([], [], [])
        if not isinstance(scoring, Scoring):
            return self._blocks.decoded()
        return decode(scoring.cube, pointers=scoring.pointers, strategy=strategy, pins=self._pins)

    @property
    def trace(self) -> list[Step]:
        return self.decoded.trace

    def tree(self, previous: Iterable[Node] = ()) -> list[Node]:
        pins, scheme = self._pins, self._scheme
        before = by_span(binarise(previous))
        lists = {pin.span for pin in pins if pin.tails}
        found: dict[Span, Node] = {}
        for node in self._labelled(self.decoded.pairs, self.decoded.confidences):
            old = before.get(node.span)
            stays = old and (old.children == node.children or old.span in lists)
            found[node.span] = _labelled_as(node, old) if old and stays else node
        _relabel(found, pins, scheme)
        keep = {span for pin in pins for span in (pin.span, *pin.children)}
        nodes = flatten(found.values(), keep=keep, scheme=scheme)
        if broken := set(pins).difference(holding(pins, nodes)):
            span = show(min(pin.span for pin in broken))
            raise TreeError(tr("A pin on {span} contradicts another pin.", span=span))
        return nodes

    def rate(self, nodes: Sequence[Node]) -> list[Node]:
        if not nodes:
            return []
        spans = [node.span for node in nodes]
        if isinstance(self._scoring, Scoring):
            sureness = confidences(self._scoring.cube, spans, self._pins)
        else:
            sureness = self._blocks.confidences(spans)
        rated = self._labelled([node.children for node in nodes], sureness)
        return list(map(_labelled_as, rated, nodes))

    @cached_property
    def _blocks(self) -> Blocks:
        assert not isinstance(self._scoring, Scoring)
        return Blocks(self._scoring, self._pins, self._strategy)

    def _labelled(self, families: Sequence[tuple[Span, ...]], sureness: list[float]) -> list[Node]:
        nodes = self._scoring.label_all(families, sureness) if families else []
        if self._scheme.differences(self._scoring.scheme):
            return [relabel(node, self._scheme) for node in nodes]
        return nodes


def _labelled_as(node: Node, model: Node) -> Node:
    return Node(node.children, model.relation, model.center, node.confidence, node.ranking)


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
