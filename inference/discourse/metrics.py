"""MCDTB's Span, Nuclearity and Relation scores."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from inference.discourse.relations import LEFT
from inference.discourse.tree import Node, binarise, by_span


@dataclass(frozen=True)
class Scores:
    """Percentages of the right trees' binarised nodes, roots included, pooled over articles."""

    span: float
    nuclearity: float
    relation: float
    nodes: int


def score(trees: Iterable[tuple[Sequence[Node], Sequence[Node]]]) -> Scores:
    """Score pairs of a predicted tree and the right one."""
    nodes = span = nuclearity = relation = 0
    for predicted, gold in trees:
        found = by_span(binarise(predicted))
        for node in binarise(gold):
            nodes += 1
            if match := found.get(node.span):
                span += 1
                nuclearity += match.center == node.center
                relation += match.relation == node.relation
    percent = 100 / max(nodes, 1)
    return Scores(span * percent, nuclearity * percent, relation * percent, nodes)


def left_joining(size: int) -> list[Node]:
    """The baseline (((1 2) 3) 4), with MCDTB's commonest label on every node."""
    return [Node(((1, last - 1), (last, last)), "Elaboration", LEFT) for last in range(size, 1, -1)]
