"""What training and evaluation ask of either model."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from annotate.learning.storage import EncodingCache
from annotate.projects.kinds import Document, Json
from inference.checkpoints import Shelf
from inference.discourse.decoding import Strategy
from inference.discourse.tree import Example as ArticleExample
from inference.errors import WenmaiError
from inference.predicate.units import Example as SentenceExample
from inference.progress import Progress
from inference.runs import Run

Model = TypeVar("Model")
Config = TypeVar("Config")
Example = TypeVar("Example", ArticleExample, SentenceExample)


@dataclass(frozen=True, kw_only=True)
class Lesson:
    model: str | None  # the one to score, or to train onward from: a folder, or "starter"
    recipe: str | None = None  # by default the model's, or else "fast"
    changes: dict[str, Any]  # to the recipe's settings
    device: str | None = None
    checkpoints: Shelf | None = None
    progress: Progress

    def load(self, loader: Callable[..., Model]) -> Model | None:
        if self.model is None:
            return None
        return loader(None if self.model == "starter" else self.model, device=self.device)

    def configure(self, recipes: Mapping[str, type[Config]], inherited: Any) -> Config:
        """`inherited` holds the settings of `model`."""
        if not inherited:
            return recipes[self.recipe or "fast"](**self.changes)
        if self.recipe not in (None, inherited.recipe):
            raise WenmaiError(
                f"{self.model} is of the {inherited.recipe} recipe, not {self.recipe}.",
                f"{self.model} 属于 {inherited.recipe} 方案，而不是 {self.recipe}。",
            )
        if inherited.recipe == "paper" and "encoder" in self.changes:
            raise WenmaiError(
                f"{self.model} has its own fine-tuned encoder, and takes no other.",
                f"{self.model} 自带微调过的编码器，不能更换。",
            )
        return replace(inherited, **self.changes)  # type: ignore[no-any-return]

    def run(self, out: Path) -> Run:
        return Run(
            out=out,
            device=self.device,
            cache=EncodingCache(),
            checkpoints=self.checkpoints,
            progress=self.progress,
        )


def distinct(examples: Iterable[Example]) -> list[Example]:
    """Each text once, so that none is on both sides of a fold."""
    if unique := {example.fingerprint: example for example in examples}:
        return list(unique.values())
    raise WenmaiError(
        "Found no labels. Name labelled files and their --kind, or a --project with submissions.",
        "未找到标注。请指定带标注的文件及其 --kind，或已有提交的 --project。",
    )


class Trial(NamedTuple, Generic[Example]):
    """One model to train, and what to score it on."""

    fold: int
    seed: int
    taught: list[Example]
    tested: list[Example]
    run: Run


@dataclass(frozen=True, kw_only=True)
class Exam:
    folds: int = 5
    seeds: int = 1
    tests: Sequence[Document] = field(default_factory=list)  # scored in place of the folds
    strategy: Strategy = "both"
    analyse: bool = False

    def trials(
        self, lesson: Lesson, seed: int, parts: Sequence[list[Example]]
    ) -> Iterator[Trial[Example]]:
        """Each part in turn is tested. With `tests`, those are the first part, and only that is."""
        plan = [
            (fold, seed + n)
            for n in range(self.seeds)
            for fold in range(1 if self.tests else len(parts))
        ]
        for done, (fold, own_seed) in enumerate(plan):
            lesson.progress("evaluate", done, len(plan))
            rest = [example for at, part in enumerate(parts) if at != fold for example in part]
            with tempfile.TemporaryDirectory() as out:
                yield Trial(fold + 1, own_seed, rest, parts[fold], lesson.run(Path(out)))
        lesson.progress("evaluate", len(plan), len(plan))

    def describe(self, recipe: str, seed: int, parts: Sequence[list[Example]]) -> str:
        seeds = f"seeds {seed} to {seed + self.seeds - 1}" if self.seeds > 1 else f"seed {seed}"
        method = f"{self.folds}-fold cross-validation"
        if self.tests:
            method = f"Trained on {len(parts[1])} others"
        return f"{method}, {seeds}, {recipe} recipe"


def apart(tests: list[Example], others: list[Example]) -> list[list[Example]]:
    """The parts for `Exam.trials`. A text that is in both is not trained on."""
    tested = {example.fingerprint for example in tests}
    return [tests, [example for example in others if example.fingerprint not in tested]]


def describe_model(name: str | None, trained_on: frozenset[int], examples: list[Example]) -> str:
    seen = sum(example.fingerprint in trained_on for example in examples)
    return f"Model {name}, which was trained on {seen} of these"


class Table(NamedTuple):
    lines: list[str]
    data: Json


def columns(*rows: Sequence[object]) -> list[str]:
    """Lines with the first column flush left and the rest flush right. A float has one decimal."""
    cells = [
        ["—" if v is None else f"{v:.1f}" if isinstance(v, float) else str(v) for v in row]
        for row in rows
    ]
    first, *widths = (max(map(len, column)) + 2 for column in zip(*cells, strict=True))
    return [name.ljust(first) + "".join(map(str.rjust, row, widths)) for name, *row in cells]


class Learner(Protocol):
    """Each kind's `learning` module."""

    def train_model(
        self,
        documents: Iterable[Document],
        lesson: Lesson,
        out: Path,
        *,
        held_out: Sequence[Document] = (),
    ) -> str:
        """Write the model folder, and say what it was trained on."""

    def evaluate_model(
        self, documents: Iterable[Document], lesson: Lesson, exam: Exam
    ) -> Table: ...
