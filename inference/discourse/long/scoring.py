"""All that a network has to say about a text's segments, in space that grows with their number."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from inference.discourse.chart import Floats, Indices, candidates_of
from inference.discourse.long.blocks import Divider, uncrossed
from inference.discourse.long.head import Head
from inference.discourse.long.labels import ranked_nodes
from inference.discourse.packing import RANKED, Arrays, pack_scheme, unpack_scheme
from inference.discourse.segments import Place, Segment, place, sentences
from inference.discourse.tree import Node, Span
from inference.schemes import CENTERS, Scheme

# What ends at a post. BORROWED is a person's cut through one of the model's segments.
BORROWED, CLAUSE, SENTENCE, PARAGRAPH = range(-1, 3)
HEADS = "split", "labels"


def breaks_of(paragraphs: Sequence[str], segments: Sequence[Segment]) -> NDArray[np.int8]:
    """Per post, the largest thing that ends there. Spaces may lie on either side of a post."""

    def trimmed(segment: Segment) -> tuple[int, int]:
        text, end = paragraphs[segment.paragraph - 1], segment.end
        while end and text[end - 1].isspace():
            end -= 1
        return segment.paragraph, end

    stops = set(map(trimmed, sentences(paragraphs)))
    inner = [
        PARAGRAPH if after.start == 0 else SENTENCE if trimmed(before) in stops else CLAUSE
        for before, after in pairwise(segments)
    ]
    return np.array([PARAGRAPH, *inner, PARAGRAPH], np.int8)


@dataclass(frozen=True, eq=False)
class LongScoring(Divider):
    segments: Sequence[Segment]
    breaks: NDArray[np.integer]  # [posts]: see `breaks_of`
    split: Head  # with one output
    labels: Head  # with one output for each of `classes`
    classes: Sequence[tuple[str, int]]  # relations and Centers
    scheme: Scheme
    # [posts]: a segmenter's probability that a segment ends there. None if they were given.
    certainty: NDArray[np.floating] | None = None
    loose: frozenset[Place] = frozenset()  # sentences and paragraphs that are not taken for nodes

    @property
    def size(self) -> int:
        return len(self.segments)

    @cached_property
    def _split(self) -> Head:
        return self.split.widened()

    def splits(self, i: Indices, k: Indices, j: Indices) -> Floats:
        return self._split(i, k, j)[:, 0].astype(np.float64)

    def standing(self) -> Floats:
        if self.certainty is None:
            return super().standing()
        return self.certainty.astype(np.float16).astype(np.float64)

    def natural_blocks(self) -> set[Span]:
        """Paragraphs, sentences, and the model's segments that a person has cut."""
        levels = CLAUSE, SENTENCE, PARAGRAPH
        cuts = [(np.flatnonzero(self.breaks[1:-1] >= level) + 1).tolist() for level in levels]
        spans = {(i + 1, j) for own in cuts for i, j in pairwise([0, *own, self.size]) if j - i > 1}
        return {span for span in spans if place(span, self.segments) not in self.loose}

    def loosened(self) -> "LongScoring":
        """Without the blocks that the network's likeliest divisions run across.

        A quotation of several sentences does that, and so does a citation after a full stop.
        """
        divided, waiting = [], [(0, self.size)]
        while waiting:
            i, j = waiting.pop()
            if j - i > 1:
                posts = np.arange(i + 1, j)
                k = posts[
                    self.splits(np.full_like(posts, i), posts, np.full_like(posts, j)).argmax()
                ]
                divided.append((i + 1, j))
                waiting += [(i, k), (k, j)]
        blocks = self.natural_blocks()
        crossed = blocks - uncrossed(blocks, set(divided))
        return replace(self, loose=self.loose | {place(span, self.segments) for span in crossed})

    def label_all(
        self, families: Sequence[tuple[Span, ...]], confidences: Sequence[float]
    ) -> list[Node]:
        """Each node's likeliest relation, and that relation's likeliest Center."""
        logits = self.labels.widened()(*candidates_of(families))
        weights = np.exp(logits - logits.max(axis=1, keepdims=True))
        relations, centers = self._columns.T
        # [nodes, relations, Centers]
        table = np.zeros((len(families), len(self.scheme.names), len(CENTERS)))
        table[:, relations, centers - 1] = weights / weights.sum(axis=1, keepdims=True)
        chances = table.sum(axis=2)
        best = np.argsort(-chances, kind="stable")[:, : min(RANKED, len(set(relations)))]
        nuclei = table[np.arange(len(best)), best[:, 0]].argmax(axis=1) + 1
        chances = np.take_along_axis(chances, best, axis=1)
        return ranked_nodes(families, confidences, best, chances, nuclei, self.scheme)

    @cached_property
    def _columns(self) -> Indices:
        """[classes, 2]: the relation's place in the scheme, and the Center."""
        return np.array([(self.scheme.index(name), center) for name, center in self.classes])

    def carried_to(self, segments: Sequence[Segment], paragraphs: Sequence[str]) -> "LongScoring":
        """The same for other segments of the same paragraphs, without the encoder.

        A new post opens and closes a span as the segment that it cuts does. As a place to divide,
        it is the mean of the weakest kind of post in the text.
        """
        if list(segments) == list(self.segments):
            return self
        own, wanted = (
            [(1, 0), *((one.paragraph, one.end) for one in these)]
            for these in (self.segments, segments)
        )
        after = np.array([bisect_left(own, post) for post in wanted])
        is_new = np.array([own[at] != post for at, post in zip(after, wanted, strict=True)])
        weakest = self.breaks == self.breaks.min()

        def carry(head: Head) -> Head:
            middle = head.middle[after]
            middle[is_new] = head.middle[weakest].mean(axis=0, dtype=np.float32)
            first, last = head.first[after - is_new], head.last[after]
            return head._replace(first=first, middle=middle, last=last)

        breaks = self.breaks[after].astype(np.int8)
        if is_new.any():
            found = breaks_of(paragraphs, segments)[is_new]
            breaks[is_new] = np.where(found == CLAUSE, BORROWED, found)
        split, labels = carry(self.split), carry(self.labels)
        certainty = None if self.certainty is None else np.where(is_new, 1, self.certainty[after])
        return replace(
            self, segments=segments, breaks=breaks, split=split, labels=labels, certainty=certainty
        )

    def to_bytes(self) -> bytes:
        arrays: Arrays = {
            "segments": np.array(self.segments, np.int32),
            "breaks": self.breaks.astype(np.int8),
            "classes": self._columns.astype(np.uint8),
            "loose": np.array(sorted(self.loose), np.int32).reshape(-1, 4),
            "scheme": pack_scheme(self.scheme),
        }
        if self.certainty is not None:
            arrays["certainty"] = self.certainty.astype(np.float16)
        for name, head in zip(HEADS, (self.split, self.labels), strict=True):
            arrays |= {f"{name}.{part}": one for part, one in head.halved()._asdict().items()}
        return safetensors.numpy.save(arrays)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "LongScoring":
        scheme = unpack_scheme(arrays["scheme"])
        split, labels = (Head(*(arrays[f"{h}.{part}"] for part in Head._fields)) for h in HEADS)
        classes = [(scheme.names[at], center) for at, center in arrays["classes"].tolist()]
        segments = [Segment(*row) for row in arrays["segments"].tolist()]
        breaks, certainty = arrays["breaks"], arrays.get("certainty")
        loose = frozenset(map(tuple, arrays["loose"].tolist()))
        return cls(segments, breaks, split, labels, classes, scheme, certainty, loose)
