"""What a training run is given beside its data and settings."""

from dataclasses import dataclass
from pathlib import Path

from inference.cache import Cache
from inference.checkpoints import Shelf
from inference.progress import Progress, silent


@dataclass(frozen=True, kw_only=True)
class Run:
    out: Path  # the model folder to write
    device: str | None = None
    cache: Cache | None = None  # of a frozen encoder's output
    checkpoints: Shelf | None = None  # of a fine-tuned one
    progress: Progress = silent
