"""The whole article through the encoder, cut as the paper cuts it."""

import heapq
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import torch
from torch import Tensor

from inference.discourse.config import PaperConfig
from inference.discourse.spans.paragraphs import normalise, read_cached
from inference.discourse.trees.tree import Text
from inference.encoder.cache import Cache
from inference.encoder.frozen import Encoder
from inference.encoder.pretrained import Pretrained
from inference.encoder.tokens import read_ids
from inference.progress import Progress

VIEWS = 2
OPENING_TOKENS = 8
POOLING = "whole: mean+opening"  # part of the cache key: rename it when `pooled` changes


class Reading(NamedTuple):
    tokens: Tensor  # [tokens, width]
    ends: list[int]  # per paragraph, the index of its last token

    def pieces(self) -> Sequence[Tensor]:
        return self.tokens.tensor_split([end + 1 for end in self.ends[:-1]])

    def pooled(self) -> Tensor:
        """[paragraphs, VIEWS, width]: the mean of all its tokens, and of the opening ones."""
        views = ((piece.mean(dim=0), piece[:OPENING_TOKENS].mean(dim=0)) for piece in self.pieces())
        return torch.stack([torch.stack(pair) for pair in views])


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
    depth: float,
    max_tokens: int,
    paragraph_tokens: int,
    separated: bool = True,
) -> list[Reading]:
    """An encoder whose window is under `max_tokens` reads the same tokens window by window.

    If paragraphs are `separated`, the encoder's separator follows each.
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
    states = read_ids(encoder, texts, [depth], window=max_tokens)
    return [Reading(state[0], at) for state, at in zip(states, ends, strict=True)]


def read_pooled(
    encoder: Pretrained, articles: Sequence[Sequence[str]], config: PaperConfig
) -> list[Tensor]:
    limits = {"max_tokens": config.max_tokens, "paragraph_tokens": config.paragraph_tokens}
    return [
        one.pooled()
        for one in read_articles(encoder, articles, depth=config.depth, separated=True, **limits)
    ]


def encode_all(
    encoder: Encoder,
    articles: Sequence[Text],
    config: PaperConfig,
    cache: Cache | None,
    progress: Progress,
) -> list[Tensor]:
    """`read_pooled` by a frozen encoder."""
    key = [
        POOLING,
        *encoder.cache_key(progress),
        config.depth,
        config.max_tokens,
        config.paragraph_tokens,
    ]
    texts = [list(article.paragraphs) for article in articles]
    return read_cached(
        texts, lambda some: read_pooled(encoder.load(progress), some, config), key, cache, progress
    )
