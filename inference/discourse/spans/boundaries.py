"""What the segmenters learn from, and their loss on it."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from inference.discourse.spans.gold import new_chance
from inference.discourse.spans.segmented import SegmentedText
from inference.discourse.spans.segmenter import Segmenter, ends_of, marks_of
from inference.training.loop import Phase

CROP, CROPS_AT_ONCE = 64, 16  # characters that a segmenter learns from in a row, and such rows
WORD_WEIGHT, ENDING_WEIGHT = 0.3, 0.25
SPACED = 0.3  # a text with more spaces a character than this has them between its words
PACE, DECAY = 2, 0.2  # it learns at so many times the scorers' rate


class Boundaries(NamedTuple):
    """A row for each character."""

    vectors: Tensor
    marks: Tensor
    ends: Tensor  # [rows, OUTPUTS]: that a segment ends, that a word does, and `_endings`
    weights: Tensor  # [rows, OUTPUTS]: of those in the loss

    @classmethod
    def of(cls, text: SegmentedText) -> "Boundaries":
        encoding, ends = text.encoding, ends_of(text.encoding, text.segments)
        spaces = torch.tensor([*encoding.characters.after_space[1:], False]).float()
        of_words = WORD_WEIGHT * float(spaces.mean() > SPACED)
        weights = torch.tensor([1, of_words, ENDING_WEIGHT, ENDING_WEIGHT]).expand(len(ends), -1)
        endings = _endings(encoding.characters.text, ends)
        taught = torch.column_stack([ends, ends.maximum(spaces), endings])
        return cls(encoding.vectors, marks_of(encoding), taught, weights)


def _endings(text: str, ends: Tensor) -> Tensor:
    """[rows, 2]: whether a character's segment ends with 的, and whether with punctuation.

    Nothing marks where a relative clause begins. This tells the network what lies within one.
    """
    lasts = [text[row] for row in ends.nonzero()[:, 0].tolist()]
    kinds = torch.tensor([[last == "的", not last.isalnum()] for last in lasts])
    return kinds[(ends.cumsum(0) - ends).long()].float()


def segmenting_phase(
    segmenters: Sequence[Segmenter], draw: Callable[[], list[SegmentedText]], *, like: Phase[Any]
) -> Phase[Any]:
    """A segmenter takes longer to learn than a scorer, so it sees half of the texts twice."""
    of = cache(Boundaries.of)
    return Phase(
        stage="segment",
        epochs=like.epochs,
        rate=PACE * like.rate,
        decay=DECAY,
        anchor=like.anchor,
        deal=lambda: _crops(
            [of(text) for text in (*draw(), *draw()[new_chance().randrange(2) :: 2])]
        ),
        loss=partial(_loss, segmenters),
    )


def _crops(texts: Sequence[Boundaries]) -> list[list[Boundaries]]:
    """All the characters in shuffled batches. The crops fall differently each time."""
    chance = new_chance()
    found = [
        Boundaries(*(part[max(start, 0) : start + CROP] for part in text))
        for text in texts
        for start in range(-chance.randrange(CROP) * (len(text.ends) > CROP), len(text.ends), CROP)
    ]
    chance.shuffle(found)
    batches = math.ceil(len(found) / CROPS_AT_ONCE)
    return [found[at::batches] for at in range(batches)]


def _loss(segmenters: Sequence[Segmenter], crops: Sequence[Boundaries]) -> Tensor:
    """Summed over the characters. A crop's last has nothing after it, and does not count."""
    vectors, marks, ends, weights = (
        pad_sequence(list(part), batch_first=True) for part in zip(*crops, strict=True)
    )
    lengths = torch.tensor([len(crop.ends) for crop in crops])
    weights = weights * (torch.arange(ends.shape[1]) < lengths[:, None] - 1)[:, :, None]
    losses = [
        binary_cross_entropy_with_logits(one(vectors, marks), ends, weights, reduction="sum")
        for one in segmenters
    ]
    return torch.stack(losses).mean()
