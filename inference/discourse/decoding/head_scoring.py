"""All that a network has to say about a text, in space that grows in line with its leaves."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from inference.discourse.decoding.blocks import uncrossed
from inference.discourse.decoding.chart import Floats, Indices, candidates_of
from inference.discourse.decoding.head import Head, Table
from inference.discourse.decoding.links import NONE, Links
from inference.discourse.decoding.pointers import Pointers
from inference.discourse.decoding.scoring import Family, Scoring, likeliest
from inference.discourse.trees.segments import Place, Segment, place, sentences
from inference.discourse.trees.tree import Node, Span
from inference.schemes import CENTERS, Scheme

Arrays = dict[str, NDArray[Any]]

FORMAT = 4
# What ends at a post. BORROWED is a person's cut through one of the model's segments.
BORROWED, CLAUSE, SENTENCE, PARAGRAPH = range(-1, 3)


def classes_of(scheme: Scheme) -> list[tuple[str, int]]:
    """Each relation with each Center that it allows."""
    return [(label.name, center) for label in scheme.labels for center in label.centers]


def pack_scheme(scheme: Scheme) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(scheme.to_rules(), separators=(",", ":")).encode(), np.uint8)


def unpack_scheme(rules: NDArray[np.uint8]) -> Scheme:
    return Scheme.from_dict(json.loads(rules.tobytes()))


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


@dataclass(frozen=True, eq=False, kw_only=True)
class HeadScoring(Scoring):
    split: Head | Table  # with one output
    labels: Head | Table  # with an output for each of `classes_of`
    links: Links
    breaks: NDArray[np.int8]  # [posts]: see `breaks_of`
    scheme: Scheme
    consensus: float = 0
    pointers: Pointers | None = None
    segments: Sequence[Segment] | None = None
    # [posts]: a segmenter's probability that a segment ends there. None if they were given.
    certainty: NDArray[np.floating] | None = None
    loose: frozenset[Place] = frozenset()  # sentences and paragraphs that are not taken for nodes

    @property
    def size(self) -> int:
        return len(self.breaks) - 1

    @cached_property
    def _split(self) -> Head | Table:
        return self.split.widened()

    def splits(self, i: Indices, k: Indices, j: Indices) -> Floats:
        return self._split(self.links, i, k, j)[:, 0].astype(np.float64)

    def standing(self) -> Floats:
        if self.certainty is None:
            return super().standing()
        return self.certainty.astype(np.float16).astype(np.float64)

    def natural_blocks(self) -> set[Span]:
        """Paragraphs, sentences, and the model's segments that a person has cut."""
        if not self.segments:
            return set()
        levels = CLAUSE, SENTENCE, PARAGRAPH
        cuts = [(np.flatnonzero(self.breaks[1:-1] >= level) + 1).tolist() for level in levels]
        spans = {
            (i + 1, j) for posts in cuts for i, j in pairwise([0, *posts, self.size]) if j - i > 1
        }
        return {span for span in spans if place(span, self.segments) not in self.loose}

    def compacted(self) -> "HeadScoring":
        """The same in less space, if it is of a few paragraphs. Those are never cut."""
        if self.segments or self.size > self.block_size:
            return self
        heads = (head for head in (self.split, self.labels) if isinstance(head, Head))
        split, labels = (head.tabulated(self.links) for head in heads)
        return replace(self, split=split, labels=labels)

    def loosened(self) -> "HeadScoring":
        """Without the blocks that the network's likeliest divisions run across.

        A quotation of several sentences does that, and so does a citation after a full stop.
        """
        assert self.segments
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

    def label_all(self, families: Sequence[Family], confidences: Sequence[float]) -> list[Node]:
        return likeliest(self.label_chances(families), self.scheme, families, confidences)

    def relation_chances(self, nodes: Sequence[Node]) -> list[dict[str, float]]:
        """Given each node's Center, unless its scheme does not have that."""
        found = []
        for node, table in zip(
            nodes, self.label_chances([node.children for node in nodes]), strict=True
        ):
            given = table[:, CENTERS.index(node.center)]
            chances = given / given.sum() if given.any() else table.sum(axis=1)
            found.append(dict(zip(self.scheme.names, chances.tolist(), strict=True)))
        return found

    def label_chances(self, families: Sequence[Family]) -> Floats:
        logits = self.labels.widened()(self.links, *candidates_of(families))
        weights = np.exp(logits - logits.max(axis=1, keepdims=True))
        relations, centers = zip(*classes_of(self.scheme), strict=True)
        columns = list(map(self.scheme.index, relations)), list(map(CENTERS.index, centers))
        table = np.zeros((len(families), len(self.scheme.names), len(CENTERS)))
        table[:, *columns] = weights / weights.sum(axis=1, keepdims=True)
        return table

    def carried_to(self, segments: Sequence[Segment], paragraphs: Sequence[str]) -> Scoring:
        """A new post opens and closes a span as the segment that it cuts does.

        As a place to divide, it is the mean of the weakest kind of post in the text.
        """
        if not self.segments:
            return super().carried_to(segments, paragraphs)
        if list(segments) == list(self.segments):
            return self
        known, wanted = (
            [(1, 0), *((one.paragraph, one.end) for one in these)]
            for these in (self.segments, segments)
        )
        after = np.array([bisect_left(known, post) for post in wanted])
        is_new = np.array([known[at] != post for at, post in zip(after, wanted, strict=True)])
        weakest = self.breaks == self.breaks.min()

        def carry(head: Head | Table) -> Head:
            assert isinstance(head, Head)
            middle = head.middle[after]
            middle[is_new] = head.middle[weakest].mean(axis=0, dtype=np.float32)
            first, last = head.first[after - is_new], head.last[after]
            return head._replace(first=first, middle=middle, last=last)

        breaks = self.breaks[after].astype(np.int8)
        if is_new.any():
            found = breaks_of(paragraphs, segments)[is_new]
            breaks[is_new] = np.where(found == CLAUSE, BORROWED, found)
        moved = np.array([*(bisect_left(wanted, post) for post in known), NONE])
        return replace(
            self,
            split=carry(self.split),
            labels=carry(self.labels),
            links=np.where(is_new[:, None], NONE, moved[self.links[after]]),
            breaks=breaks,
            segments=segments,
            certainty=None
            if self.certainty is None
            else np.where(is_new, 1, self.certainty[after]),
        )

    def to_bytes(self) -> bytes:
        arrays: Arrays = {
            "format": np.array(FORMAT),
            "links": self.links.astype(np.int16),
            "breaks": self.breaks,
            "scheme": pack_scheme(self.scheme),
            "consensus": np.array(self.consensus, np.float64),
            "segments": np.array(self.segments or [], np.int32),
            "loose": np.array(sorted(self.loose), np.int32),
            **(self.pointers._asdict() if self.pointers else {}),
        }
        if self.certainty is not None:
            arrays["certainty"] = self.certainty.astype(np.float16)
        for name, head in (("split", self.split), ("labels", self.labels)):
            parts = (head.halved() if isinstance(head, Head) else head)._asdict()
            arrays |= {f"{name}.{part}": one for part, one in parts.items()}
        return safetensors.numpy.save(arrays)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "HeadScoring":
        pointing = [arrays[name] for name in Pointers._fields if name in arrays]
        kind = Table if "split.logits" in arrays else Head
        return cls(
            split=kind(*(arrays[f"split.{part}"] for part in kind._fields)),
            labels=kind(*(arrays[f"labels.{part}"] for part in kind._fields)),
            links=arrays["links"],
            breaks=arrays["breaks"],
            scheme=unpack_scheme(arrays["scheme"]),
            consensus=float(arrays["consensus"]),
            pointers=Pointers(*pointing) if pointing else None,
            segments=[Segment(*row) for row in arrays["segments"].tolist()] or None,
            certainty=arrays.get("certainty"),
            loose=frozenset(map(tuple, arrays["loose"].tolist())),
        )
