"""Sentences side by side, with their characters numbered in one run."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from inference.predicate.patterns import is_letter
from inference.predicate.segmenting import fragments


@dataclass(frozen=True)
class Batch:
    """A blank position stands before and after each sentence, so every span has neighbours."""

    vectors: Tensor  # [sentences, longest, width]
    lengths: Tensor  # [sentences]
    origins: list[int]  # each sentence's first position
    fragments: Tensor  # [fragments, 2], as spans of positions
    fragment_at: Tensor  # [positions]; at a blank, one past the last fragment
    is_letter: Tensor  # [positions]: a head may start or end here

    @classmethod
    def of(cls, texts: Sequence[str], encodings: Sequence[Tensor]) -> "Batch":
        stride = max(map(len, texts)) + 2
        origins = [row * stride + 1 for row in range(len(texts))]
        spans = [
            (origin + start, origin + end)
            for origin, text in zip(origins, texts, strict=True)
            for start, end in fragments(text)
        ]
        fragment_at = torch.full([len(texts) * stride], len(spans))
        for number, (start, end) in enumerate(spans):
            fragment_at[start:end] = number
        run = "".join(f" {text}".ljust(stride) for text in texts)
        return cls(
            vectors=pad_sequence(list(encodings), batch_first=True).float(),
            lengths=torch.tensor([len(text) for text in texts]),
            origins=origins,
            fragments=torch.tensor(spans),
            fragment_at=fragment_at,
            is_letter=torch.tensor([is_letter(character) for character in run]),
        )
