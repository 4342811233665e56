"""What the segmenters and the scorers learn from, and their losses on it."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from inference.discourse.clauses.encoding import Encoding
from inference.discourse.clauses.excerpts import Excerpts
from inference.discourse.clauses.features import Features, featurise
from inference.discourse.clauses.gold import Gold
from inference.discourse.clauses.segmenter import Segmenter, ends_of, marks_of
from inference.discourse.long.scoring import SENTENCE
from inference.discourse.segments import Segment
from inference.discourse.tree import Example

CROP, CROPS_AT_ONCE = 64, 16  # characters that a segmenter learns from in a row, and such rows
WORD_WEIGHT, ENDING_WEIGHT = 0.3, 0.25
SPACED = 0.3  # a text with more spaces a character than this has them between its words

Tree = tuple[Features, Gold]


class Lesson(NamedTuple):
    """One text, read in one way."""

    vectors: Tensor
    marks: Tensor
    ends: Tensor  # [rows, OUTPUTS]: that a segment ends, that a word does, and `_endings`
    weights: Tensor  # [OUTPUTS]: of those in the loss
    tree: Tree
    sentence_tree: Tree  # the same, with sentences for leaves
    excerpts: Excerpts

    @classmethod
    def of(
        cls, example: Example, encoding: Encoding, columns: Mapping[tuple[str, int], int]
    ) -> "Lesson":
        assert example.segments
        ends = ends_of(encoding, example.segments)
        spaces = torch.tensor([*encoding.characters.after_space[1:], False]).float()
        of_words = WORD_WEIGHT * float(spaces.mean() > SPACED)
        weights = torch.tensor([1, of_words, ENDING_WEIGHT, ENDING_WEIGHT])
        features = featurise(encoding, example.segments)
        gold = Gold.of(example.nodes, len(example.segments), columns)
        posts = (features.breaks >= SENTENCE).nonzero()[:, 0].tolist()
        larger = featurise(encoding, _joined(example.segments, posts)), gold.at(posts)
        taught = torch.column_stack([ends, ends.maximum(spaces), _endings(encoding, ends)])
        excerpts = Excerpts(encoding, example.segments, gold, posts)
        tree = features, gold
        return cls(encoding.vectors, marks_of(encoding), taught, weights, tree, larger, excerpts)


def _endings(encoding: Encoding, ends: Tensor) -> Tensor:
    """[rows, 2]: whether a character's segment ends with 的, and whether with punctuation.

    Nothing marks where a relative clause begins. This tells the network what lies within one.
    """
    lasts = [encoding.characters.text[row] for row in ends.nonzero()[:, 0].tolist()]
    kinds = torch.tensor([[last == "的", not last.isalnum()] for last in lasts])
    return kinds[(ends.cumsum(0) - ends).long()].float()


def _joined(segments: Sequence[Segment], posts: Sequence[int]) -> list[Segment]:
    return [segments[i]._replace(end=segments[j - 1].end) for i, j in pairwise(posts)]


Crop = tuple[Lesson, slice]


def crops(lessons: Sequence[Lesson], chance: random.Random) -> Iterator[list[Crop]]:
    """All the lessons' characters in shuffled batches. The crops fall differently each time."""
    found = [
        (lesson, slice(max(start, 0), start + CROP))
        for lesson in lessons
        for start in range(
            -chance.randrange(CROP) * (len(lesson.ends) > CROP), len(lesson.ends), CROP
        )
    ]
    chance.shuffle(found)
    batches = math.ceil(len(found) / CROPS_AT_ONCE)
    return (found[at::batches] for at in range(batches))


def boundary_loss(segmenter: Segmenter, batch: Sequence[Crop]) -> Tensor:
    """Summed over the characters. A crop's last has nothing after it, and does not count."""
    cropped = [(own.vectors[rows], own.marks[rows], own.ends[rows]) for own, rows in batch]
    vectors, marks, ends = (
        pad_sequence(list(part), batch_first=True) for part in zip(*cropped, strict=True)
    )
    lengths = torch.tensor([len(own.ends[rows]) for own, rows in batch])
    counted = torch.arange(ends.shape[1]) < lengths[:, None] - 1
    weights = counted[:, :, None] * torch.stack([own.weights for own, _ in batch])[:, None]
    logits = segmenter(vectors, marks)
    return binary_cross_entropy_with_logits(logits, ends, weights, reduction="sum")
