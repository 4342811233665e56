"""The whole article through the encoder, cut as the paper cuts it."""

import heapq
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from torch import Tensor

from inference.discourse.config import PaperConfig
from inference.discourse.examples import normalise
from inference.discourse.tree import Text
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
    encoder: Pretrained,
    articles: Sequence[Sequence[str]],
    *,
    max_tokens: int,
    paragraph_tokens: int | None = None,
    separated: bool = False,
) -> list[Reading]:
    """An encoder whose window is under `max_tokens` reads the same tokens window by window.

    If paragraphs are `separated`, the encoder's separator follows each, and stands for it.
    """
    texts, ends = [], []
    separator = encoder.frame[1][:1] if separated else []
    for paragraphs in articles:
        tokenised = encoder.tokenise([normalise(text) for text in paragraphs])
        whole = [one.ids[:paragraph_tokens] or [encoder.unknown] for one in tokenised]
        room = max_tokens - sum(map(len, encoder.frame)) - len(whole) * len(separator)
        kept = trim([len(ids) for ids in whole], room)
        parts = [[*ids[:count], *separator] for ids, count in zip(whole, kept, strict=True)]
        texts.append(list(chain(*parts)))
        ends.append([total - 1 for total in accumulate(map(len, parts))])
    states = read_ids(encoder, texts, [1], window=max_tokens)
    return [Reading(state[0], at) for state, at in zip(states, ends, strict=True)]


def read_as_set(
    encoder: Pretrained, articles: Sequence[Text], config: PaperConfig
) -> list[Reading]:
    return read_articles(
        encoder,
        [article.paragraphs for article in articles],
        max_tokens=config.max_tokens,
        paragraph_tokens=config.paragraph_tokens,
        separated=config.separated,
    )
