"""The settings of a model for the units below the paragraph, as its folder records them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from inference import DEFAULT_ENCODER
from inference.discourse.segments import UNITS, Unit
from inference.epochs import Unasked
from inference.errors import ModelError
from inference.messages import tr

USUAL_EPOCHS = Unasked(16)
LEAVES = {"paragraph": tr("paragraphs"), "sentence": tr("sentences"), "clause": tr("clauses")}


@dataclass(frozen=True, kw_only=True)
class ClauseConfig:
    """Its encoder is frozen, so it is the `fast` recipe. Only such a folder names a `unit`."""

    recipe: ClassVar[str] = "fast"
    method: ClassVar[str] = "a segmenter, and split-or-combine decoding over a top-down scorer"

    unit: Unit = "clause"
    encoder: str = DEFAULT_ENCODER
    depth: float = 9 / 12  # which of the encoder's layers is read, as a share of them
    segmenters: int = 3
    members: int = 4  # networks that score trees
    hidden: int = 64
    dropout: float = 0.3
    vector_dropout: float = 0.5  # of the encoder's output, in a scorer
    epochs: int = USUAL_EPOCHS
    learning_rate: float = 2e-3
    run_together: float = 0.2  # how often a text is shown without its paragraph breaks
    threshold: float = 0.45  # the chance of a boundary above which the text is cut
    split_temperature: float = 1.5
    label_temperature: float = 1.15
    seed: int = 1

    def __post_init__(self) -> None:
        if self.unit not in ("sentence", "clause"):
            raise ValueError(f"its setting unit cannot be {self.unit!r}")
        if min(self.segmenters, self.members) < 1:
            raise ValueError("it needs at least one segmenter and one member")
        if min(self.split_temperature, self.label_temperature) <= 0:
            raise ValueError("its temperatures must be above 0")


def unit_of(settings: Mapping[str, Any]) -> Unit:
    """The unit that a parser with these settings was trained on."""
    return settings.get("unit", "paragraph")  # type: ignore[no-any-return]


def serves(own: Unit, wanted: Unit) -> bool:
    """A model parses its own unit. One of clauses also parses sentences, which a rule finds."""
    return own == wanted or (own, wanted) == ("clause", "sentence")


def require_unit(own: Unit, wanted: Unit) -> None:
    if wanted not in UNITS:
        raise ValueError(f"unit must be one of {', '.join(UNITS)}, not {wanted!r}")
    if not serves(own, wanted):
        raise ModelError(
            tr(
                "This model makes trees of {own}, but trees of {wanted} are needed here.",
                own=LEAVES[own],
                wanted=LEAVES[wanted],
            )
        )
