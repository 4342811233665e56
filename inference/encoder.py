"""A frozen encoder, at the lowest precision that its device is fast in."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import torch
from torch import Tensor

from inference import DEFAULT_ENCODER
from inference.device import choose_device, choose_dtype, uses_int8
from inference.errors import ModelError
from inference.packed import PackedBert
from inference.pretrained import Pretrained, load_pretrained
from inference.progress import Progress, silent
from inference.quantised import quantise
from inference.tokens import read_texts


class Encoder:
    """Loads its weights on first use, so that work on cached encodings never does."""

    def __init__(self, source: str, device: str | None) -> None:
        self.source = source
        self._device = device
        self._loaded: Pretrained | None = None

    def load(self, progress: Progress = silent) -> Pretrained:
        if self._loaded is None:
            device = choose_device(self._device)
            loaded = load_pretrained(self.source, choose_dtype(device), progress)
            loaded.model.to(device).eval().requires_grad_(False)
            if uses_int8(device) and loaded.model.config.model_type == "bert":
                loaded = PackedBert(loaded.model, loaded.tokenizer)
            elif uses_int8(device):
                quantise(loaded.model)
            self._loaded = loaded
        return self._loaded

    def check_width(self, found: int, wanted: int, *, trained_with: str) -> None:
        if found != wanted:
            raise ModelError(
                f"The encoder “{self.source}” gives vectors of {found} numbers, but this "
                f"model was trained on {wanted}. Use a copy of “{trained_with}”.",
                f"编码器“{self.source}”输出 {found} 维向量，而该模型按 {wanted} 维训练。"
                f"请使用“{trained_with}”的副本。",
            )

    @torch.no_grad()
    def encode_characters(self, texts: Sequence[str], *, depth: float) -> list[Tensor]:
        """Per text, one row for each code point; see `Tokens.by_character`."""
        read = read_texts(self.load(), texts, [depth])
        return [tokens.by_character(len(text)) for text, tokens in zip(texts, read, strict=True)]


_shared = lru_cache(maxsize=2)(Encoder)


def source_of(name: str) -> str:
    """WENMAI_ENCODER stands in for the default encoder."""
    return (name == DEFAULT_ENCODER and os.environ.get("WENMAI_ENCODER")) or name


def get_encoder(name: str, *, device: str | None = None) -> Encoder:
    """The process's one copy of an encoder."""
    return _shared(source_of(name), device)


def load_tuned(folder: Path, *, device: str | None) -> Encoder:
    """A model's own encoder. It is loaded at once, since its folder may be a temporary one."""
    encoder = Encoder(str(folder), device)
    encoder.load()
    return encoder
