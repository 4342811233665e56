"""How long-running work reports on itself."""

from typing import Literal, Protocol

Stage = Literal[
    "download", "encode", "train", "calibrate", "predict", "evaluate", "import", "export"
]


class Progress(Protocol):
    def __call__(self, stage: Stage, done: int, total: int, *, loss: float | None = None) -> None:
        """Note that `done` of `total` are finished. May raise, to stop the work."""


def silent(stage: Stage, done: int, total: int, *, loss: float | None = None) -> None:
    """The `Progress` that tells nobody."""
