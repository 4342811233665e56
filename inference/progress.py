"""How long-running work reports on itself."""

from typing import Literal, Protocol

Stage = Literal[
    "download",
    "encode",
    "segment",
    "pretrain",
    "train",
    "calibrate",
    "arguments",
    "ask",
    "predict",
    "evaluate",
    "import",
    "export",
    "change",
    "delete",
    "clean",
    "index",
    "audit",
]


class Progress(Protocol):
    def __call__(self, stage: Stage, done: int, total: int, **losses: float) -> None:
        """Note that `done` of `total` are finished. May raise, to stop the work.

        An epoch's end brings its `loss` and, where items are held out, the `held_out` loss.
        """


def silent(stage: Stage, done: int, total: int, **losses: float) -> None:
    """A `Progress` that does nothing."""
