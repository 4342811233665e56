"""The whole article through the encoder, cut as the paper cuts it."""

import heapq
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from torch import Tensor

from inference.discourse.examples import normalise
from inference.pretrained import Pretrained
from inference.tokens import read_ids


class Reading(NamedTuple):
    tokens: Tensor  # [tokens, width]
    ends: list[int]  # per paragraph, the index of the token that stands for it


def trim(lengths: Sequence[int], budget: int) -> list[int]:
    """Take a token off whichever paragraph is longest, until they fit. None loses its last."""
    heap = [(-min(length, max(budget, 1)), at) for at, length in enumerate(lengths)]
    heapq.heapify(heap)
    excess = -sum(length for length, _ in heap) - budget
    while excess > 0 and heap[0][0] < -1:
        heapq.heapreplace(heap, (heap[0][0] + 1, heap[0][1]))
        excess -= 1
    return [-length for length, _ in sorted(heap, key=lambda entry: entry[1])]


def read_articles(
    encoder: Pretrained, articles: Sequence[Sequence[str]], *, max_tokens: int
) -> list[Reading]:
    """An encoder whose window is under `max_tokens` reads the same tokens window by window."""
    tokenizer, texts, ends = encoder.tokenizer, [], []
    for paragraphs in articles:
        tokenised = tokenizer([normalise(text) for text in paragraphs], add_special_tokens=False)
        whole = [ids or [tokenizer.unk_token_id] for ids in tokenised["input_ids"]]
        kept = trim([len(ids) for ids in whole], max_tokens - sum(map(len, encoder.frame)))
        texts.append(list(chain(*(ids[:count] for ids, count in zip(whole, kept, strict=True)))))
        ends.append([total - 1 for total in accumulate(kept)])
    states = read_ids(encoder, texts, [1], window=max_tokens)
    return [Reading(state[0], at) for state, at in zip(states, ends, strict=True)]
