"""The settings of the `fast` recipe, as a model folder records them."""

from dataclasses import dataclass

from inference.encoder import DEFAULT_ENCODER


@dataclass(frozen=True, kw_only=True)
class Config:
    encoder: str = DEFAULT_ENCODER
    members: int = 3
    hidden: int = 64
    dropout: float = 0.3
    epochs: int = 12
    batch_size: int = 16
    learning_rate: float = 2e-3
    seed: int = 1
    anchor: float = 30.0  # how hard retraining holds the weights to the parent model's
