"""MCDTB's Span, Nuclearity and Relation scores, and how far confidences can be trusted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from inference.discourse.trees.tree import Node, binarise, by_span, top_down
from inference.schemes import Scheme

BINS = 5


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


@dataclass(frozen=True)
class Bin:
    nodes: int
    confidence: float  # their mean
    accuracy: float


@dataclass(frozen=True)
class Reliability:
    error: float  # the gap between confidence and accuracy, averaged over nodes
    bins: list[Bin]  # of equal width, less the empty ones


def reliability(trees: Iterable[tuple[Sequence[Node], Sequence[Node]]]) -> Reliability:
    """How often a predicted node's span is in the binarised right tree. Roots are left out."""
    outcomes = []
    for predicted, gold in trees:
        right = by_span(binarise(gold))
        for node in top_down(predicted)[1:]:
            assert node.confidence is not None
            outcomes.append((node.confidence, node.span in right))
    return binned(outcomes)


def binned(outcomes: Iterable[tuple[float, bool]]) -> Reliability:
    """Each outcome is a confidence, and whether it was right."""
    groups: list[list[tuple[float, bool]]] = [[] for _ in range(BINS)]
    for outcome in outcomes:
        groups[min(int(outcome[0] * BINS), BINS - 1)].append(outcome)
    bins = [Bin(len(rows), *map(fmean, zip(*rows, strict=True))) for rows in groups if rows]
    gaps = sum(row.nodes * abs(row.confidence - row.accuracy) for row in bins)
    return Reliability(gaps / max(sum(row.nodes for row in bins), 1), bins)


def left_joining(size: int, *, scheme: Scheme) -> list[Node]:
    """The baseline (((1 2) 3) 4), with the scheme's default label on every node."""
    label = scheme.default, scheme.usual_center(scheme.default)
    return [Node(((1, last - 1), (last, last)), *label) for last in range(size, 1, -1)]
