"""The settings of each recipe, as a model folder records them."""

from dataclasses import dataclass
from typing import ClassVar

from inference import ALL_LAYERS, DEFAULT_ENCODER
from inference.epochs import Unasked

USUAL_EPOCHS = Unasked(16)


@dataclass(frozen=True, kw_only=True)
class Config:
    recipe: ClassVar[str] = "fast"
    method: ClassVar[str] = "BD-PN's split-or-combine decoding over a span scorer"

    encoder: str = DEFAULT_ENCODER
    depth: float = 10 / 12  # which of the encoder's layers is read, as a share of them
    opening_depth: float = 10 / 12  # the same, for a paragraph's first tokens
    members: int = 5
    section_members: int = 0  # see `fast.training.add_sections`
    hidden: int = 64
    dropout: float = 0.3
    feature_dropout: float = 0.35
    epochs: int = USUAL_EPOCHS
    batch_size: int = 16
    learning_rate: float = 2e-3
    seed: int = 1
    consensus: float = 0.75  # see `fast.parser.lean_to_consensus`
    anchor: float = 30.0  # how hard retraining holds the weights to the parent model's


@dataclass(frozen=True, kw_only=True)
class PaperConfig:
    """The paper's settings. It gives no number of epochs, and its encoder is Chinese XLNet.

    It has one rate for all weights, at which the new pointer networks learn too slowly.
    """

    recipe: ClassVar[str] = "paper"
    method: ClassVar[str] = "BD-PN, with its two pointer networks"

    encoder: str = DEFAULT_ENCODER
    tuned_layers: int = ALL_LAYERS  # or only so many, from the top
    max_tokens: int = 1024
    paragraph_tokens: int = 1024  # the most that are read of one paragraph
    separated: bool = True  # whether the encoder's separator follows each paragraph
    layers: int = 6
    hidden: int = 64
    dropout: float = 0.2
    epochs: int = 10
    batch_size: int = 2
    learning_rate: float = 1e-4
    network_rate: float = 2e-3  # the pointer networks', unless `learning_rate` is higher
    seed: int = 1


RECIPES: dict[str, type[Config | PaperConfig]] = {"fast": Config, "paper": PaperConfig}
