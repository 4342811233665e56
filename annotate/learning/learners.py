"""Finds the module that trains and scores a kind's models."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from annotate.learning.evaluation import EvaluationPlan, Table
from annotate.learning.training import TrainingOptions
from annotate.projects.documents import Document
from annotate.projects.kinds import Kind
from inference.errors import WenmaiError


class Learner(Protocol):
    """Each kind's `learning` module."""

    def train_model(
        self,
        documents: Iterable[Document],
        training: TrainingOptions,
        out: Path,
        *,
        held_out: Sequence[Document] = (),
    ) -> str:
        """Write the model folder, and say what it was trained on."""

    def evaluate_model(
        self, documents: Iterable[Document], training: TrainingOptions, plan: EvaluationPlan
    ) -> Table: ...


def learner_of(kind: Kind) -> Learner:
    if not kind.learner:
        name = kind.name
        raise WenmaiError(f"There is no model for {name}.", f"{name} 没有可训练的模型。")
    return cast(Learner, import_module(kind.learner))
