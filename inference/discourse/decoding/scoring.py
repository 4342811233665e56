"""What the decoder asks of a model about one text. Indices are fenceposts, as in `chart`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from inference.discourse.decoding.chart import Floats, Indices, log_softmax
from inference.discourse.decoding.pointers import Pointers
from inference.discourse.trees.segments import Segment
from inference.discourse.trees.tree import Node, Span
from inference.errors import WenmaiError
from inference.messages import tr
from inference.schemes import CENTERS, Scheme

MAX_BLOCK = 16  # units
RANKED, MOST_RANKED = 3, 9  # relations that a node names, at least and at most
NEGLIGIBLE = 0.005  # a further relation with less chance than this is not named

Family = tuple[Span, ...]  # a node's children


class Scoring(ABC):
    """Today's models all give a `HeadScoring`. Earlier releases stored tables of scores."""

    scheme: Scheme
    segments: Sequence[Segment] | None = None  # its leaves, unless they are the paragraphs
    pointers: Pointers | None = None  # of the `paper` recipe: they make the moves
    # The share of a division's score that its span's probability replaces. The likeliest tree is
    # not the one with the most right spans, and corrections count spans.
    consensus: float = 0

    @property
    @abstractmethod
    def size(self) -> int: ...

    @abstractmethod
    def splits(self, i: Indices, k: Indices, j: Indices) -> Floats:
        """Logits: their softmax over k is the probability that the node (i, j) divides at k."""

    @abstractmethod
    def label_all(self, families: Sequence[Family], confidences: Sequence[float]) -> list[Node]:
        """Each node with its likeliest relation. A list is judged by its first gap."""

    @abstractmethod
    def to_bytes(self) -> bytes: ...

    def division_scores(self, i: Indices, k: Indices, j: Indices) -> Floats:
        """What each adds to a tree's score: log P(k | i, j). A span's divisions are neighbours."""
        return log_softmax(self.splits(i, k, j), i * (self.size + 1) + j)

    def label_chances(self, families: Sequence[Family]) -> Floats:
        """[nodes, relations, Centers], as far as it knows them."""
        table = np.zeros((len(families), len(self.scheme.names), len(CENTERS)))
        for row, node in zip(table, self.label_all(families, [0.0] * len(families)), strict=True):
            for name, chance in node.ranking:
                center = node.center if name == node.relation else self.scheme.usual_center(name)
                row[self.scheme.index(name), CENTERS.index(center)] = chance
        return table

    def sources_against(self, spans: Iterable[Span]) -> tuple[str, ...]:
        """Where opinions are weighed and differ: the sources whose trees lack one of these."""
        return ()

    @property
    def block_size(self) -> int:
        """The most units that are decoded together."""
        return MAX_BLOCK

    def natural_blocks(self) -> set[Span]:
        """Spans that are nearly always nodes. None crosses another, but they may be large."""
        return set()

    def standing(self) -> Floats:
        """Per post, the probability that a leaf ends there at all."""
        return np.ones(self.size + 1)

    def relation_chances(self, nodes: Sequence[Node]) -> list[dict[str, float]]:
        """Of a person's nodes, as far as it knows them."""
        rated = self.label_all([node.children for node in nodes], [0.0] * len(nodes))
        return [dict(node.ranking) for node in rated]

    def carried_to(self, segments: Sequence[Segment], paragraphs: Sequence[str]) -> "Scoring":
        """The same for other segments of the same paragraphs, without the encoder."""
        raise WenmaiError(tr("This prediction is a tree of paragraphs, so it takes no “segments”."))

    @cached_property
    def by_strength(self) -> Indices:
        """All posts, from the one at which the whole text most likely divides."""
        k = np.arange(1, self.size)
        strength = self.splits(np.zeros_like(k), k, np.full_like(k, self.size))
        return np.concatenate([k[np.argsort(-strength, kind="stable")], [0, self.size]])


def likeliest(
    tables: Floats, scheme: Scheme, families: Sequence[Family], confidences: Sequence[float]
) -> list[Node]:
    """From `label_chances`: each node's likeliest relation, and that one's likeliest Center."""
    nodes, names = [], scheme.names
    for children, confidence, table in zip(families, confidences, tables, strict=True):
        chances = table.sum(axis=1)
        best = np.argsort(-chances, kind="stable")[:MOST_RANKED].tolist()
        best[RANKED:] = [at for at in best[RANKED:] if chances[at] >= NEGLIGIBLE]
        ranking = tuple((names[at], round(float(chances[at]), 3)) for at in best)
        center = CENTERS[table[best[0]].argmax()]
        nodes.append(Node(children, names[best[0]], center, confidence, ranking))
    return nodes
