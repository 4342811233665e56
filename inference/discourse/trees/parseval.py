"""Original Parseval and the F of segment boundaries, for trees whose leaves may differ.

Places count characters other than spaces, so a text may be spaced and broken in any way.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from inference.discourse.trees.metrics import Reliability, binned
from inference.discourse.trees.segments import leaf_texts
from inference.discourse.trees.tree import Example, Node, Span, binarise, top_down
from inference.schemes import Scheme

Pairs = Iterable[tuple[Example, Example]]  # a predicted tree, and the right one


@dataclass(frozen=True)
class Parseval:
    """F in percent, pooled over texts, of the inner nodes of trees binarised to the right."""

    segmentation: float
    span: float
    nuclearity: float
    relation: float  # by its class, where the scheme gives it one
    nodes: int  # of the right trees


def parseval(pairs: Pairs, scheme: Scheme) -> Parseval:
    shared, total, nodes = [0] * 4, [0] * 4, 0
    for predicted, right in pairs:
        nodes += len(binarise(right.nodes))
        answers = zip(_answers(predicted, scheme), _answers(right, scheme), strict=True)
        for at, (found, wanted) in enumerate(answers):
            shared[at] += len(found & wanted)
            total[at] += len(found) + len(wanted)
    cuts, span, nuclearity, relation = (
        200 * hits / count if count else 100.0 for hits, count in zip(shared, total, strict=True)
    )
    return Parseval(cuts, span, nuclearity, relation, nodes)


def span_reliability(pairs: Pairs) -> Reliability:
    """How often a predicted node's span is in the binarised right tree. Roots are left out."""
    outcomes = []
    for predicted, right in pairs:
        wanted = {place for place, _ in _placed(right, binarise(right.nodes))}
        for place, node in _placed(predicted, top_down(predicted.nodes)[1:]):
            assert node.confidence is not None
            outcomes.append((node.confidence, place in wanted))
    return binned(outcomes)


def _answers(tree: Example, scheme: Scheme) -> list[set[Hashable]]:
    posts, nodes = _posts(tree), _placed(tree, binarise(tree.nodes))
    return [
        {post for post in posts if 0 < post < posts[-1]},
        {place for place, _ in nodes},
        {(place, node.center) for place, node in nodes},
        {(place, scheme[node.relation].category or node.relation) for place, node in nodes},
    ]


def _posts(tree: Example) -> list[int]:
    leaves = leaf_texts(tree.paragraphs, tree.segments)
    return list(accumulate((len("".join(text.split())) for text in leaves), initial=0))


def _placed(tree: Example, nodes: Sequence[Node]) -> list[tuple[Span, Node]]:
    posts = _posts(tree)
    return [((posts[node.span[0] - 1], posts[node.span[1]]), node) for node in nodes]
