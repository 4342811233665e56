"""From an article's scoring and a person's pins to a labelled tree."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from inference.discourse.decoding.decoder import Decoder
from inference.discourse.decoding.scoring import Family, Scoring
from inference.discourse.decoding.steps import Step, Strategy, cover, spans_made
from inference.discourse.trees.pins import Move, Pin, holding
from inference.discourse.trees.relabelling import relabel
from inference.discourse.trees.tree import (
    NUCLEI,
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
    onto: Scheme | None = None,
) -> tuple[list[Node], list[Step]]:
    """The tree in which every pin holds, and its trace.

    A node of `previous` that comes out with the same children keeps its relation and Center, and
    so does a list that gains a child. The model's labels are mapped `onto` another scheme.
    """
    parsing = Parsing(scoring, pins=pins, strategy=strategy, onto=onto)
    return parsing.tree(previous), parsing.trace


def rate(
    scoring: Scoring,
    nodes: Sequence[Node],
    *,
    pins: Sequence[Pin] = (),
    onto: Scheme | None = None,
) -> list[Node]:
    """The same nodes, with what the model thinks of each."""
    return Parsing(scoring, pins=pins, onto=onto).rate(nodes)


class Parsing:
    """`build` and `rate` for one set of pins, with the decoding that they share done once."""

    def __init__(
        self,
        scoring: Scoring,
        *,
        pins: Sequence[Pin] = (),
        strategy: Strategy = "both",
        onto: Scheme | None = None,
    ) -> None:
        spans = {span for pin in pins for span in pin.spans}
        check_spans(spans, scoring.size, segmented=bool(scoring.segments))
        self._scoring, self._pins, self._scheme = scoring, pins, onto or scoring.scheme
        self._decoder = Decoder(scoring, pins, strategy)

    @property
    def trace(self) -> list[Step]:
        return list(map(self._with_sources_against, self._decoder.trace))

    def _with_sources_against(self, step: Step) -> Step:
        made = spans_made(Move(step.action, step.boundary), step.units)
        against = self._scoring.sources_against(made)
        return replace(step, against=against) if against else step

    def tree(self, previous: Iterable[Node] = ()) -> list[Node]:
        pins, scheme = self._pins, self._scheme
        before = by_span(binarise(previous))
        lists = {pin.span for pin in pins if pin.tails}
        found: dict[Span, Node] = {}
        for node in self._labelled(self._decoder.pairs):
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
        return list(map(_labelled_as, self._labelled([node.children for node in nodes]), nodes))

    def _labelled(self, families: Sequence[Family]) -> list[Node]:
        if not families:
            return []
        confidences = self._decoder.confidences(list(map(cover, families)))
        nodes = self._scoring.label_all(families, confidences)
        if self._scheme.differences(self._scoring.scheme):
            return [relabel(node, self._scheme) for node in nodes]
        return nodes


def _labelled_as(node: Node, model: Node) -> Node:
    return replace(node, relation=model.relation, center=model.center)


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
    raise TreeError(
        tr("No relation of this scheme has {part} as its nucleus.", part=NUCLEI[center])
    )
