"""What `wenmai train` and `wenmai evaluate` ask of either model."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from annotate.projects.kinds import Document, Json
from inference.discourse.config import Config as ParserConfig
from inference.discourse.decoding import Strategy
from inference.discourse.tree import Example as ArticleExample
from inference.errors import WenmaiError
from inference.predicate.config import Config as TaggerConfig
from inference.predicate.units import Example as SentenceExample
from inference.progress import Progress

Model = TypeVar("Model")
Config = TypeVar("Config", ParserConfig, TaggerConfig)
Example = TypeVar("Example", ArticleExample, SentenceExample)


@dataclass(frozen=True, kw_only=True)
class Lesson:
    model: str | None  # the one to score, or to train onward from: a folder, or "starter"
    changes: dict[str, Any]  # to the recipe's settings
    device: str | None
    progress: Progress
    folds: int = 5
    strategy: Strategy = "both"

    def load(self, loader: Callable[[str | None], Model]) -> Model | None:
        if self.model is None:
            return None
        return loader(None if self.model == "starter" else self.model)

    def configure(self, config: Config) -> Config:
        return replace(config, **self.changes)

    def distinct(self, examples: Iterable[Example]) -> list[Example]:
        """Each text once, so that none is on both sides of a fold."""
        if unique := {example.fingerprint: example for example in examples}:
            return list(unique.values())
        raise WenmaiError(
            "Found no labels. Name labelled files and their --kind, or a --project with "
            "submissions.",
            "未找到标注。请指定带标注的文件及其 --kind，或已有提交的 --project。",
        )

    def describe_model(self, seen: int) -> str:
        return f"Model {self.model}, which was trained on {seen} of these"

    def describe_folds(self, seed: int) -> str:
        return f"{self.folds}-fold cross-validation, seed {seed}"


class Table(NamedTuple):
    lines: list[str]
    data: Json


class Learner(Protocol):
    """Each kind's `learning` module."""

    def train_model(self, documents: Iterable[Document], lesson: Lesson, out: Path) -> str:
        """Write the model folder, and say what it was trained on."""

    def evaluate_model(self, documents: Iterable[Document], lesson: Lesson) -> Table: ...
