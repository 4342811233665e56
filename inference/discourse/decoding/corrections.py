"""How much work it takes a person to turn a prediction into the right tree."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from inference.discourse.decoding.building import build
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.decoding.steps import Strategy
from inference.discourse.trees.pins import Pin
from inference.discourse.trees.tree import Node, Span, binarise, by_span
from inference.schemes import Scheme


@dataclass(frozen=True)
class Corrections:
    """Means per article."""

    total: float
    structure: float
    relation: float
    center: float


def corrections(
    articles: Iterable[tuple[Scoring, Sequence[Node]]],
    *,
    reparse: bool,
    strategy: Strategy = "both",
    onto: Scheme | None = None,
) -> Corrections:
    """Count over pairs of a scoring and the right tree, both trees binarised."""
    counts = [
        _count(scoring, binarise(gold), reparse, strategy, onto or scoring.scheme)
        for scoring, gold in articles
    ]
    means = [sum(column) / len(counts) for column in zip(*counts, strict=True)]
    return Corrections(sum(means), *means)


def _count(
    scoring: Scoring, gold: Sequence[Node], reparse: bool, strategy: Strategy, scheme: Scheme
) -> tuple[int, int, int]:
    pins: list[Pin] = []
    while True:
        found = by_span(binarise(build(scoring, pins=pins, strategy=strategy, onto=scheme)[0]))
        missing = [node.span for node in gold if node.span not in found]
        if not (reparse and missing):
            break
        missing.sort(key=lambda span: (span[0] - span[1], span[0]))
        pins += map(
            Pin, missing[:1] if scoring.size <= scoring.block_size else _apart(missing, found)
        )
    relations = centers = 0
    usual = scheme.usual_center(scheme.default)
    for node in gold:
        # The editor gives a node that is grouped by hand the scheme's default label.
        shown = found.get(node.span, Node(node.children, scheme.default, usual))
        is_right = shown.relation == node.relation
        center = shown.center if is_right else scheme.usual_center(node.relation)
        relations += not is_right
        centers += center != node.center
    return len(pins) + len(missing), relations, centers


def _apart(missing: Sequence[Span], found: Collection[Span]) -> list[Span]:
    """A long tree is parsed again only after one correction in each of several subtrees."""
    taken: dict[Span, Span] = {}
    for first, last in missing:
        start, end = max(
            ((a, b) for a, b in found if a <= first and last <= b), key=lambda s: s[0] - s[1]
        )
        if all(end < a or b < start for a, b in taken):
            taken[start, end] = first, last
    return list(taken.values())
