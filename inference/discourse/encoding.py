"""The heavy half of parsing: an article through the encoder, to a few vectors per paragraph."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from inference.cache import Cache, recall, remember
from inference.encoder import Encoder
from inference.progress import Progress, silent

OPENING_TOKENS = 12
OPENING_DEPTH = 2 / 3
POOLING = "mean+opening"  # part of the cache key: rename it when `encode` changes


@dataclass(frozen=True)
class Encoding:
    """Row 0 is the title, and row p is paragraph p."""

    texts: Sequence[str]
    vectors: Tensor  # [rows, 2, width]: the mean of all tokens, and of the opening ones


def normalise(text: str) -> str:
    """Hide what sets MCDTB's newswire apart: １９９８ and the closing （完）."""
    return unicodedata.normalize("NFKC", text).lower().strip().removesuffix("(完)")


def encode(
    encoder: Encoder,
    title: str,
    paragraphs: Sequence[str],
    *,
    cache: Cache | None = None,
    progress: Progress = silent,
) -> Encoding:
    """`progress` hears of the encoder's download, if this is the first call to need it."""
    texts = [normalise(text) for text in (title, *paragraphs)]
    key = [POOLING, encoder.source, texts]
    if (kept := recall(cache, key)) is not None:
        return Encoding(texts, kept)
    encoder.load(progress)
    vectors = torch.stack(
        [
            torch.stack([_mean(last), _mean(middle[:OPENING_TOKENS])])
            for last, middle in encoder.encode(texts, depths=(1, OPENING_DEPTH))
        ]
    ).half()
    remember(cache, key, vectors)
    return Encoding(texts, vectors)


def _mean(tokens: Tensor) -> Tensor:
    return tokens.sum(dim=0) / max(len(tokens), 1)
