"""Adds other systems' trees to a model's scores. The decoder then works as on any scoring."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from inference.discourse.decoding import chart
from inference.discourse.decoding.blocks import depths_in, plan
from inference.discourse.decoding.building import build
from inference.discourse.decoding.chart import Floats, Indices
from inference.discourse.decoding.decoder import local_scores
from inference.discourse.decoding.scoring import Family, Scoring, likeliest
from inference.discourse.decoding.steps import cover, posts_of
from inference.discourse.trees.pins import Pin
from inference.discourse.trees.segments import Segment, leaf_texts
from inference.discourse.trees.tree import Node, Span, View, binarise, by_span
from inference.schemes import CENTERS, Scheme
from inference.schemes.mapping import unknown_to
from inference.trust import WEIGHTS, Evidence, Trust, curve_of, pooled

OTHER_SPAN = 0.6  # the share of a label's gain where the opinion has another span at that gap
# An opinion knows much of what the model knows. For each unit of its weight, the model's scores
# are divided by this much more, or the two together would be too sure.
OVERLAP = 0.4
LEAST = 1e-3  # the chance of a label or a division that the model all but rules out


class TreeOpinion(NamedTuple):
    source: str
    leaves: Sequence[str]  # their texts, which may be cut and spaced otherwise than the model's
    nodes: Sequence[Node]  # a tree, or parts of one
    trust: Trust


def aligned(opinion: TreeOpinion, leaves: Sequence[str]) -> list[Node]:
    """Its binary nodes over other leaves of the same text, less those that do not fit them."""
    post_at = {offset: post for post, offset in enumerate(_offsets(leaves))}
    posts = [post_at.get(offset, -1) for offset in _offsets(opinion.leaves)]
    nodes = []
    for node in binarise(opinion.nodes):
        i, k, j = (posts[post] for post in posts_of(node.children))
        if 0 <= i < k < j:
            nodes.append(replace(node, children=((i + 1, k), (k + 1, j))))
    return nodes


def _offsets(leaves: Sequence[str]) -> Iterable[int]:
    return accumulate((len("".join(leaf.split())) for leaf in leaves), initial=0)


@dataclass(frozen=True, eq=False)
class WeighedScoring(Scoring):
    """Its labels are those of the opinions' `scheme`, which need not be the model's."""

    model: Scoring
    paragraphs: Sequence[str]
    opinions: Sequence[TreeOpinion]
    scheme: Scheme

    def __post_init__(self) -> None:
        # With a trusted opinion the likeliest tree is good, and its chances are calibrated.
        consensus = self.model.consensus * max(0.0, 1 - sum(self._weights("span")))
        vars(self).update(segments=self.model.segments, consensus=consensus)

    @property
    def size(self) -> int:
        return self.model.size

    @property
    def block_size(self) -> int:
        return self.model.block_size

    def natural_blocks(self) -> set[Span]:
        return self.model.natural_blocks()

    def standing(self) -> Floats:
        return self.model.standing()

    def carried_to(self, segments: Sequence[Segment], paragraphs: Sequence[str]) -> Scoring:
        return replace(self, model=self.model.carried_to(segments, paragraphs))

    def to_bytes(self) -> bytes:
        """Opinions are stored apart."""
        return self.model.to_bytes()

    def _weights(self, name: str) -> list[float]:
        return pooled([opinion.trust for opinion in self.opinions], name)

    @cached_property
    def trees(self) -> list[list[Node]]:
        leaves = leaf_texts(self.paragraphs, self.segments)
        return [aligned(opinion, leaves) for opinion in self.opinions]

    @cached_property
    def _gains(self) -> tuple[Floats, Floats]:
        """What each span (i, j) gains, and per post what the spans around it gain together."""
        spans, around = np.zeros((self.size + 1,) * 2), np.zeros(self.size + 1)
        for weight, tree in zip(self._weights("span"), self.trees, strict=True):
            around += weight * depths_in([node.span for node in tree], self.size)
            for node in tree:
                spans[node.span[0] - 1, node.span[1]] += weight
        return spans, around

    @property
    def _share(self) -> float:
        return 1 / (1 + OVERLAP * sum(self._weights("span")))

    def splits(self, i: Indices, k: Indices, j: Indices) -> Floats:
        """A division loses the gains of the spans that it cuts through."""
        return self._share * self.model.splits(i, k, j) - self._gains[1][k]

    def division_scores(self, i: Indices, k: Indices, j: Indices) -> Floats:
        scores = self.model.division_scores(i, k, j).clip(min=np.log(LEAST))
        return self._share * scores + self._gains[0][i, j]  # type: ignore[no-any-return]

    def label_all(self, families: Sequence[Family], confidences: Sequence[float]) -> list[Node]:
        nodes = likeliest(self.label_chances(families), self.scheme, families, confidences)
        return [replace(node, disagreement=self._disagreement(node)) for node in nodes]

    def label_chances(self, families: Sequence[Family]) -> Floats:
        table = self.model_chances(families)
        for weight, tree in zip(self._weights("label"), self.trees, strict=True):
            for row, node, share in _at_gaps(tree, families):
                # The relation gains; within it, so does the Center.
                centers, gain = table[row, self.scheme.index(node.relation)], np.exp(share * weight)
                total = centers.sum() * gain
                centers[CENTERS.index(node.center)] *= gain
                centers *= total / centers.sum()
        return table / table.sum(axis=(1, 2), keepdims=True)  # type: ignore[no-any-return]

    def model_chances(self, families: Sequence[Family]) -> Floats:
        """The model's, in the opinions' scheme. A label that it never learned gets a share."""
        scheme, known = self.scheme, self.model.label_chances(families)
        table = np.zeros((len(families), len(scheme.names), len(CENTERS)))
        for at, name in enumerate(self.model.scheme.names):
            if current := scheme.current(name):
                table[:, scheme.index(current)] += known[:, at]
        for name in unknown_to(self.model.scheme, scheme):
            table[:, scheme.index(name), scheme.usual_center(name) - 1] = 1 / len(scheme.names)
        allowed = [[center in label.centers for center in CENTERS] for label in scheme.labels]
        table = (table + LEAST) * allowed
        return table / table.sum(axis=(1, 2), keepdims=True)  # type: ignore[no-any-return]

    @cached_property
    def _sources(self) -> list[tuple[str, dict[Span, Node]]]:
        """The model's own tree, which has no name, and then the opinions."""
        names = "", *(opinion.source for opinion in self.opinions)
        trees = binarise(build(self.model, onto=self.scheme)[0]), *self.trees
        return [(name, dict(by_span(tree))) for name, tree in zip(names, trees, strict=True)]

    def _disagreement(self, node: Node) -> tuple[View, ...]:
        views = tuple(
            View(name, tree[node.span].relation if node.span in tree else None)
            for name, tree in self._sources
        )
        return views if len({view.relation for view in views}) > 1 else ()

    def sources_against(self, spans: Iterable[Span]) -> tuple[str, ...]:
        wanted = set(spans)
        against = tuple(name for name, tree in self._sources if not wanted <= tree.keys())
        return against if len(against) < len(self._sources) else ()


def _at_gaps(tree: Sequence[Node], families: Sequence[Family]) -> list[tuple[int, Node, float]]:
    """Each family's row, the tree's node at its first gap, and that node's share of the gain."""
    by_gap = {node.children[0][1]: node for node in tree}
    return [
        (row, node, 1 if node.span == cover(family) else OTHER_SPAN)
        for row, family in enumerate(families)
        if (node := by_gap.get(family[0][1]))
    ]


def evidence(scoring: WeighedScoring, right: Sequence[Node]) -> Evidence:
    """What a right tree says of the scoring's one opinion."""
    if not (gold := binarise(right)):
        return {}
    model = replace(scoring, opinions=())
    families, [tree] = [node.children for node in gold], scoring.trees
    relations = scoring.model_chances(families).sum(axis=2)
    gaps = _at_gaps(tree, families)
    labels = curve_of(
        [relations[row, scoring.scheme.index(node.relation)] for row, node, _ in gaps],
        [node.relation == gold[row].relation for row, node, _ in gaps],
        [share for *_, share in gaps],
    )
    return {"span": _span_curve(model, by_span(tree), by_span(gold)), "label": labels}


def _span_curve(model: Scoring, theirs: Iterable[Span], right: Iterable[Span]) -> Floats:
    """Block by block, of blocks that are nodes of the right tree.

    The model's share is fixed, or any opinion would gain by making a too sure model less so.
    """
    theirs, right, curve = set(theirs), set(right), np.zeros(len(WEIGHTS))
    blocks = plan(model, list(map(Pin, right)))
    for at, scores in local_scores(model, blocks).items():
        size, posts = len(blocks[at]), posts_of(blocks[at])
        inner = [(i, j) for i in range(size) for j in range(i + 2, size + 1) if j - i < size]
        spans = {(posts[i] + 1, posts[j]): (i, j) for i, j in inner}
        flags, cube = np.zeros((size + 1, size + 1)), chart.to_cube(scores / (1 + OVERLAP), size)
        for span in theirs & spans.keys():
            flags[spans[span]] = 1
        totals = [chart.solve(cube, weight * flags).inside[0, size] for weight in WEIGHTS]
        curve += WEIGHTS * len(theirs & right & spans.keys()) - totals
    return curve
