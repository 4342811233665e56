"""What a folder of formats 1 to 3 leaves unsaid."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import torch
from torch import Tensor

from inference import DEFAULT_ENCODER
from inference.encoder.identity import DEFAULT_DIGEST
from inference.encoder.tokens import TOKEN_FLAGS
from inference.folders.header import Header

WIDTHS = 768, 768 + TOKEN_FLAGS  # of the default encoder's vectors, as a network reads them


def with_encoder_digest(header: Header, weights: Mapping[str, Tensor]) -> dict[str, Any]:
    """Earlier folders record no digest. One that fits the default encoder gets that one's."""
    is_named = header.settings.get("encoder") == DEFAULT_ENCODER and not header.has_encoder
    fits = any(weight.shape[1] in WIDTHS for weight in weights.values() if weight.dim() == 2)
    if header.format < 4 and is_named and fits:
        return header.settings | {"encoder_digest": DEFAULT_DIGEST}
    return header.settings


def known_settings(settings: Mapping[str, Any], config: Any) -> dict[str, Any]:
    """Without those that only its training read."""
    return {one.name: settings[one.name] for one in fields(config) if one.name in settings}


def with_later_weights(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    """A tagger from before these weights tags as it always did, with zeros for them."""
    return {"support": torch.zeros(2)} | weights
