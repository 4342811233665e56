"""The settings of each recipe, as a model folder records them."""

from dataclasses import dataclass
from typing import ClassVar

from inference import ALL_LAYERS, DEFAULT_ENCODER
from inference.training.epochs import DefaultEpochs

USUAL_EPOCHS = DefaultEpochs(18)


@dataclass(frozen=True, kw_only=True)
class Config:
    recipe: ClassVar[str] = "fast"

    encoder: str = DEFAULT_ENCODER
    encoder_digest: str = ""  # of its weights, unless the model has its own
    depth: float = 7 / 12  # which of the encoder's layers is read, as a share of them
    hidden: int = 128
    dropout: float = 0.2
    max_head: int = 8  # characters; training raises it to its longest head
    focus: float = 2.0  # the focal loss's gamma
    detects_boundaries: bool = True  # if not, every span is a candidate
    regresses: bool = True
    epochs: int = USUAL_EPOCHS
    batch_size: int = 800  # characters
    learning_rate: float = 2e-3
    seed: int = 1
    members: int = 3  # networks that score arguments
    argument_vector: int = 64  # what each keeps of a character
    argument_hidden: int = 80
    argument_dropout: float = 0.3
    argument_rate: float = 3e-3


@dataclass(frozen=True, kw_only=True)
class PaperConfig(Config):
    recipe: ClassVar[str] = "paper"

    depth: float = 1
    epochs: int = 8
    batch_size: int = 400
    tuned_layers: int = ALL_LAYERS  # or only so many, from `depth` down
    encoder_rate: float = 5e-5


RECIPES = {config.recipe: config for config in (Config, PaperConfig)}
