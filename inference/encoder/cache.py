"""Keeps what the encoder made of a text, so that it reads each text once."""

import hashlib
import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor


class Cache(Protocol):
    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, data: bytes) -> None: ...


def recall(cache: Cache | None, key: Sequence[object]) -> Tensor | None:
    """An entry with a wrong checksum is a cache miss."""
    if cache and (stored := cache.get(digest(key))):
        with suppress(SafetensorError, KeyError):  # cut short, or without a checksum
            entry = safetensors.torch.load(stored)
            if entry["checksum"].tolist() == _checksum(entry["vectors"]).tolist():
                return entry["vectors"]
    return None


def remember(cache: Cache | None, key: Sequence[object], vectors: Tensor) -> None:
    if cache:
        entry = {"vectors": vectors, "checksum": _checksum(vectors)}
        cache.put(digest(key), safetensors.torch.save(entry))


def _checksum(vectors: Tensor) -> Tensor:
    return torch.tensor(zlib.crc32(safetensors.torch.save({"vectors": vectors})))


def digest(key: Sequence[object]) -> str:
    return hashlib.sha256(json.dumps(key).encode()).hexdigest()
