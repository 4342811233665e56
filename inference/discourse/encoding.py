"""The heavy half of parsing: an article through the encoder, to a few vectors per paragraph."""

import hashlib
import json
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor

from inference.encoder import Encoder
from inference.progress import Progress, silent

OPENING_TOKENS = 12
OPENING_DEPTH = 2 / 3
POOLING = "mean+opening"  # part of the cache key: rename it when `encode` changes


class Cache(Protocol):
    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, data: bytes) -> None: ...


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
    key = hashlib.sha256(json.dumps([POOLING, encoder.source, texts]).encode()).hexdigest()
    if cache and (stored := cache.get(key)):
        with suppress(SafetensorError):  # a writer was killed midway
            return Encoding(texts, safetensors.torch.load(stored)["vectors"])
    encoder.load(progress)
    vectors = torch.stack(
        [
            torch.stack([_mean(last), _mean(middle[:OPENING_TOKENS])])
            for last, middle in encoder.encode(texts, depths=(1, OPENING_DEPTH))
        ]
    ).half()
    if cache:
        cache.put(key, safetensors.torch.save({"vectors": vectors}))
    return Encoding(texts, vectors)


def _mean(tokens: Tensor) -> Tensor:
    return tokens.sum(dim=0) / max(len(tokens), 1)
