"""A frozen encoder, at the lowest precision that its device is fast in."""

import logging
import os
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Protocol

import torch
from torch import Tensor

from inference import DEFAULT_ENCODER
from inference.encoder.device import (
    choose_device,
    choose_dtype,
    free_memory,
    precision_on,
    uses_int8,
)
from inference.encoder.hub import locate
from inference.encoder.identity import digest_weights
from inference.encoder.packed import PackedBert, StoredBert, UnusualBertError, is_plain_bert
from inference.encoder.pretrained import Pretrained, explaining_failure, load_pretrained
from inference.encoder.quantised import quantise
from inference.encoder.tokens import read_texts
from inference.errors import ModelError
from inference.messages import tr
from inference.progress import Progress, silent

logger = logging.getLogger(__name__)


class Reads(Protocol):
    """A model's settings."""

    @property
    def encoder(self) -> str: ...

    @property
    def encoder_digest(self) -> str: ...


class Encoder:
    """Loads its weights on first use, so that work on cached encodings never does."""

    def __init__(self, source: str, device: str | None) -> None:
        self.source = source
        self._device = device
        self._loaded: Pretrained | None = None
        self._digest = ""

    def digest(self, progress: Progress = silent) -> str:
        """Of its weights: see `digest_weights`."""
        if not self._digest:
            with explaining_failure(self.source):
                self._digest = digest_weights(locate(self.source, progress))
        return self._digest

    def cache_key(self, progress: Progress = silent) -> list[str]:
        """All that its vectors depend on, beside the text and the layer."""
        return [self.digest(progress), self._precision]

    @cached_property
    def _precision(self) -> str:
        return precision_on(choose_device(self._device))

    def check_weights(self, config: Reads, progress: Progress = silent) -> None:
        """Another encoder's vectors would give a model's network wrong answers without a sign."""
        if config.encoder_digest and config.encoder_digest != self.digest(progress):
            raise ModelError(
                tr(
                    "The encoder “{source}” has other weights than the one that this model was "
                    "trained on. Use a copy of “{trained_with}”.",
                    source=self.source,
                    trained_with=config.encoder,
                )
            )

    def load(self, progress: Progress = silent) -> Pretrained:
        if self._loaded is None:
            self.digest(progress)  # while its folder is there: a model's own may be temporary
            device = choose_device(self._device)
            loaded = self._load_int8(progress) if uses_int8(device) else None
            self._loaded = loaded or self._load_plain(device, choose_dtype(device), progress)
        return self._loaded

    def _load_plain(
        self, device: torch.device, dtype: torch.dtype, progress: Progress
    ) -> Pretrained:
        loaded = load_pretrained(self.source, dtype, progress)
        loaded.model.to(device).eval().requires_grad_(False)
        return loaded

    def _load_int8(self, progress: Progress) -> Pretrained | None:
        """None, with a warning, if it cannot be built or cannot read a text."""
        with explaining_failure(self.source):
            folder = locate(self.source, progress)
        try:
            try:
                loaded: Pretrained = StoredBert(folder)
            except UnusualBertError:
                loaded = self._load_plain(torch.device("cpu"), torch.float32, progress)
                if is_plain_bert(loaded.model.config.to_dict()):
                    loaded = PackedBert(loaded.model, loaded.tokenizer)
                else:
                    quantise(loaded.model)
            if not read_texts(loaded, ["文"], [1])[0].states.isfinite().all():
                raise ArithmeticError("it gives numbers that are not finite")
        except ModelError:
            raise
        except Exception as error:  # ONNX Runtime's errors share no base class
            cause = " ".join(f"{type(error).__name__}: {error}".split())[:300]
            logger.warning("The encoder runs slower, since int8 does not work here (%s)", cause)
            return None
        return loaded

    def check_width(self, found: int, wanted: int, *, trained_with: str) -> None:
        if found != wanted:
            raise ModelError(
                tr(
                    "The encoder “{source}” gives vectors of {found} numbers, but this model was "
                    "trained on {wanted}. Use a copy of “{trained_with}”.",
                    source=self.source,
                    found=found,
                    wanted=wanted,
                    trained_with=trained_with,
                )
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


def release_encoders() -> None:
    """Give their memory back, once no model holds them."""
    _shared.cache_clear()
    free_memory()
