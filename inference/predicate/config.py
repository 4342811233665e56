"""The settings of the `fast` recipe, as a model folder records them."""

from dataclasses import dataclass

from inference.encoder import DEFAULT_ENCODER


@dataclass(frozen=True, kw_only=True)
class Config:
    encoder: str = DEFAULT_ENCODER
    depth: float = 7 / 12  # which of the encoder's layers is read, as a share of them
    hidden: int = 128
    dropout: float = 0.2
    max_head: int = 8  # characters
    focus: float = 2.0  # the focal loss's gamma
    epochs: int = 18
    batch_size: int = 800  # characters
    learning_rate: float = 2e-3
    seed: int = 1
