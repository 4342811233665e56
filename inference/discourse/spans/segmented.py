"""A tree below the paragraph, in the several ways that training shows it.

A treebank's documents are long. From those alone, a scorer learns that a text opens with its title
and is unsure of everything in a text of a sentence or two. So it is also shown subtrees as texts.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

import numpy as np

from inference.discourse.decoding.head_scoring import SENTENCE
from inference.discourse.examples import Tree
from inference.discourse.spans.characters import Characters
from inference.discourse.spans.clauses import Encoding, encode
from inference.discourse.spans.features import Features, Featuriser
from inference.discourse.spans.gold import Gold, new_chance
from inference.discourse.trees.segments import Segment
from inference.discourse.trees.tree import Example
from inference.encoder.frozen import Encoder
from inference.schemes import Scheme
from inference.training.run import Run

SENTENCE_SHARE = 0.15  # how often a tree is shown with sentences for leaves
EXCERPTS, LONGEST_EXCERPT = 4, 60  # of each text in each epoch, and the segments of each


class SegmentedText:
    def __init__(self, example: Example, encoding: Encoding, scheme: Scheme) -> None:
        assert example.segments
        self.encoding, self.segments = encoding, example.segments
        self.leaves = encoding.leaves(self.segments)
        self.gold = Gold.of(example.nodes, len(self.segments), scheme)
        self._features: Features | None = None
        self._stops = np.flatnonzero(self.leaves.breaks >= SENTENCE).tolist()
        longest, rows = min(LONGEST_EXCERPT, self.gold.size // 2), encoding.posts(self.segments)
        self._excerpts = [
            (i, j)
            for i, _, j in self.gold.divisions()
            if j - i <= longest and {i, j} <= set(self._stops) and rows[i] < rows[j]
        ]

    def draw(self, featuriser: Featuriser) -> list[Tree[Features]]:
        """For one epoch: itself, a few excerpts, and at times its tree of sentences."""
        self._features = self._features or featuriser(self.leaves)
        chance, segments, trees = new_chance(), self.segments, [(self._features, self.gold)]
        for i, j in chance.sample(self._excerpts, min(EXCERPTS, len(self._excerpts))):
            encoding, moved = excerpt(self.encoding, segments[i:j])
            trees.append((featuriser(encoding.leaves(moved)), self.gold.at(range(i, j + 1))))
        if chance.random() < SENTENCE_SHARE:
            joined = [
                segments[i]._replace(end=segments[j - 1].end) for i, j in pairwise(self._stops)
            ]
            trees.append((featuriser(self.encoding.leaves(joined)), self.gold.at(self._stops)))
        return trees


def read_segmented(
    examples: Sequence[Example],
    encoder: Encoder,
    depth: float,
    scheme: Scheme,
    run: Run,
    *,
    together: float,
) -> list[list[SegmentedText]]:
    """Each text as it is and then, if it is ever to be shown so, run `together`."""
    found = []
    for example in examples:
        ways = (
            [example, run_together(example)] if together and example.paragraphs[1:] else [example]
        )
        read = (
            encode(encoder, one.paragraphs, depth, cache=run.cache, progress=run.progress)
            for one in ways
        )
        found.append([SegmentedText(*pair, scheme) for pair in zip(ways, read, strict=True)])
        run.progress("encode", len(found), len(examples))
    return found


def run_together(example: Example) -> Example:
    """As one paragraph, which is how an rs3 file has it."""
    before = [0, *accumulate(map(len, example.paragraphs))]
    segments = [
        Segment(1, before[paragraph - 1] + start, before[paragraph - 1] + end)
        for paragraph, start, end in example.segments or ()
    ]
    return replace(example, paragraphs=["".join(example.paragraphs)], segments=segments)


def excerpt(encoding: Encoding, segments: Sequence[Segment]) -> tuple[Encoding, list[Segment]]:
    """The text of these segments alone, with the vectors that it has in the whole."""
    paragraphs, moved = list[str](), list[Segment]()
    for number, group in groupby(segments, lambda one: one.paragraph):
        members = list(group)
        start = members[0].start
        paragraphs.append(encoding.paragraphs[number - 1][start : members[-1].end])
        moved += [Segment(len(paragraphs), one.start - start, one.end - start) for one in members]
    characters = Characters.of(paragraphs)
    first = encoding.characters.row_at(segments[0].paragraph, segments[0].start)
    vectors = encoding.vectors[first : first + len(characters.text)]
    return Encoding(paragraphs, characters, vectors), moved
