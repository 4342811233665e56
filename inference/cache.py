"""Keeps what the encoder made of a text, so that it reads each text once."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

import safetensors.torch
from safetensors import SafetensorError
from torch import Tensor


class Cache(Protocol):
    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, data: bytes) -> None: ...


def recall(cache: Cache | None, key: Sequence[object]) -> Tensor | None:
    if cache and (stored := cache.get(digest(key))):
        with suppress(SafetensorError):  # a writer was killed midway
            return safetensors.torch.load(stored)["vectors"]
    return None


def remember(cache: Cache | None, key: Sequence[object], vectors: Tensor) -> None:
    if cache:
        cache.put(digest(key), safetensors.torch.save({"vectors": vectors}))


def digest(key: Sequence[object]) -> str:
    return hashlib.sha256(json.dumps(key).encode()).hexdigest()
