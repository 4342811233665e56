"""What a training run is given beside its data and settings."""

from dataclasses import dataclass
from pathlib import Path

from inference.encoder.cache import Cache
from inference.progress import Progress, silent
from inference.training.checkpoints import Store


@dataclass(frozen=True, kw_only=True)
class Run:
    out: Path  # the model folder to write
    device: str | None = None
    cache: Cache | None = None  # of a frozen encoder's output
    checkpoints: Store | None = None
    progress: Progress = silent
