"""Subtrees of a text, each read as a short text of its own.

A treebank's documents are long. From those alone, a scorer learns that a text opens with its title
and is unsure of everything in a text of a sentence or two.
"""

import random
from collections.abc import Collection, Sequence
from itertools import groupby

from inference.discourse.clauses.characters import Characters
from inference.discourse.clauses.encoding import Encoding
from inference.discourse.clauses.features import Features, featurise
from inference.discourse.clauses.gold import Gold
from inference.discourse.segments import Segment

LONGEST = 60  # segments


class Excerpts:
    def __init__(
        self, encoding: Encoding, segments: Sequence[Segment], gold: Gold, stops: Collection[int]
    ) -> None:
        """`stops` are the posts between sentences. An excerpt runs from one to another."""
        self._encoding, self._segments, self._gold = encoding, segments, gold
        longest, ends = min(LONGEST, len(segments) // 2), set(stops)
        rows = [0, *(encoding.characters.row_at(one.paragraph, one.end) for one in segments)]
        self._spans = [
            (i, j)
            for i, j in gold.spans()
            if j - i <= longest and {i, j} <= ends and rows[i] < rows[j]
        ]

    def draw(self, count: int, chance: random.Random) -> list[tuple[Features, Gold]]:
        return [
            (
                featurise(*excerpt(self._encoding, self._segments[i:j])),
                self._gold.at(range(i, j + 1)),
            )
            for i, j in chance.sample(self._spans, min(count, len(self._spans)))
        ]


def excerpt(encoding: Encoding, segments: Sequence[Segment]) -> tuple[Encoding, list[Segment]]:
    """The text of these segments alone, with the vectors that it has in the whole."""
    paragraphs, moved = list[str](), list[Segment]()
    for number, group in groupby(segments, lambda one: one.paragraph):
        own = list(group)
        start = own[0].start
        paragraphs.append(encoding.paragraphs[number - 1][start : own[-1].end])
        moved += [Segment(len(paragraphs), one.start - start, one.end - start) for one in own]
    characters = Characters.of(paragraphs)
    first = encoding.characters.row_at(segments[0].paragraph, segments[0].start)
    vectors = encoding.vectors[first : first + len(characters.text)]
    return Encoding(paragraphs, characters, vectors), moved
