"""Finds the module that trains and scores a kind's models."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from annotate.learning.evaluation import EvaluationPlan, Table
from annotate.learning.refusals import require_learner
from annotate.learning.training import TrainingOptions
from annotate.projects.documents import Document
from annotate.projects.kinds import Kind
from inference.schemes import Scheme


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

    def score_predictions(
        self, documents: Iterable[Document], predictions: Iterable[Document], scheme: Scheme
    ) -> Table:
        """Of any system. The table's `unmatched` names what only one side has."""


def learner_of(kind: Kind) -> Learner:
    return cast(Learner, import_module(require_learner(kind)))
