"""Each recipe's settings, as a model folder records them, and the units that a model serves."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from inference import DEFAULT_ENCODER
from inference.discourse.trees.segments import UNITS, Unit
from inference.errors import ModelError
from inference.messages import tr
from inference.training.epochs import DefaultEpochs

LEAVES = {"paragraph": tr("paragraphs"), "sentence": tr("sentences"), "clause": tr("clauses")}


@dataclass(frozen=True, kw_only=True)
class ParserConfig:
    recipe: ClassVar[str]
    method: ClassVar[str]

    unit: Unit = "paragraph"
    encoder: str = DEFAULT_ENCODER
    encoder_digest: str = ""  # of its weights, unless the model has its own
    depth: float = 10 / 12  # which of the encoder's layers is read, as a share of them
    hidden: int = 64
    dropout: float = 0.3
    vector_dropout: float = 0.5  # of the encoder's output
    pretraining_epochs: int = 10  # on model-labelled trees
    epochs: int = DefaultEpochs(16)
    batch_size: int = 88  # leaves
    learning_rate: float = 2e-3
    anchor: float = 1.0  # how hard retraining holds the weights to the parent model's
    seed: int = 1


@dataclass(frozen=True, kw_only=True)
class Config(ParserConfig):
    recipe: ClassVar[str] = "fast"
    method: ClassVar[str] = "BD-PN's split-or-combine decoding over a span scorer"

    hidden: int = 80
    members: int = 4  # networks whose scores are averaged
    segmenters: int = 0
    wrong_span_weight: float = 0.0  # in the loss, of spans that a wrong division would make
    run_together: float = 0.0  # how often a text is shown without its paragraph breaks
    threshold: float = 0.45  # the chance of a boundary above which the text is cut
    split_temperature: float = 1.0
    label_temperature: float = 1.0
    consensus: float = 0.75  # see `Scoring.consensus`

    def __post_init__(self) -> None:
        if self.unit not in UNITS:
            raise ValueError(f"its setting unit cannot be {self.unit!r}")
        if self.members < 1 or (self.unit != "paragraph" and self.segmenters < 1):
            raise ValueError("it needs a member, and below the paragraph a segmenter")
        if min(self.split_temperature, self.label_temperature) <= 0:
            raise ValueError("its temperatures must be above 0")


@dataclass(frozen=True, kw_only=True)
class ClauseConfig(Config):
    """The same settings, with the defaults for trees below the paragraph."""

    unit: Unit = "clause"
    depth: float = 9 / 12
    hidden: int = 64
    batch_size: int = 200
    segmenters: int = 3
    wrong_span_weight: float = 0.5
    run_together: float = 0.2
    split_temperature: float = 1.5
    label_temperature: float = 1.15
    consensus: float = 0.0


@dataclass(frozen=True, kw_only=True)
class PaperConfig(ParserConfig):
    recipe: ClassVar[str] = "paper"
    method: ClassVar[str] = "BD-PN, with its two pointer networks"

    pretraining_epochs: int = 6
    tuned_layers: int = 0  # of the encoder, from `depth` down; or ALL_LAYERS
    encoder_rate: float = 1e-4
    max_tokens: int = 1024
    paragraph_tokens: int = 40  # the most that are read of one paragraph

    def __post_init__(self) -> None:
        if self.unit != "paragraph":
            raise ValueError(f"its setting unit cannot be {self.unit!r}")


def recipes_for(unit: Unit) -> dict[str, type[Config | PaperConfig]]:
    return {"fast": Config, "paper": PaperConfig} if unit == "paragraph" else {"fast": ClauseConfig}


def unit_of(settings: Mapping[str, Any]) -> Unit:
    """The unit that a parser with these settings was trained on."""
    return settings.get("unit", "paragraph")  # type: ignore[no-any-return]


def serves(trained: Unit, wanted: Unit) -> bool:
    """A model parses its own unit. One of clauses also parses sentences, which a rule finds."""
    return trained == wanted or (trained, wanted) == ("clause", "sentence")


def require_unit(trained: Unit, wanted: Unit) -> None:
    if wanted not in UNITS:
        raise ValueError(f"unit must be one of {', '.join(UNITS)}, not {wanted!r}")
    if not serves(trained, wanted):
        raise ModelError(
            tr(
                "This model makes trees of {trained}, but trees of {wanted} are needed here.",
                trained=LEAVES[trained],
                wanted=LEAVES[wanted],
            )
        )
