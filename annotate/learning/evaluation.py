"""How a model is scored, and the tables that show it."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import Generic, NamedTuple

from annotate.corpus.near_duplicates import twins_among
from annotate.learning.training import Example, TrainingOptions
from annotate.messages import tr
from annotate.projects.documents import Document, Json
from inference.discourse.decoding.steps import Strategy
from inference.discourse.trees.folds import assign_folds
from inference.discourse.trees.tree import Example as ArticleExample
from inference.errors import WenmaiError
from inference.training.run import Run


class Trial(NamedTuple, Generic[Example]):
    """One model to train, and what to score it on."""

    fold: int
    seed: int
    taught: list[Example]
    tested: list[Example]
    run: Run


@dataclass(frozen=True, kw_only=True)
class EvaluationPlan:
    folds: int = 5
    seeds: int = 1
    tests: Sequence[Document] = field(default_factory=list)  # scored in place of the folds
    strategy: Strategy = "both"
    analyse: bool = False

    def trials(
        self, training: TrainingOptions, seed: int, parts: Sequence[list[Example]]
    ) -> Iterator[Trial[Example]]:
        """Each part in turn is tested. With `tests`, those are the first part, and only that is."""
        plan = [
            (fold, seed + n)
            for n in range(self.seeds)
            for fold in range(1 if self.tests else len(parts))
        ]
        for done, (fold, trial_seed) in enumerate(plan):
            training.progress("evaluate", done, len(plan))
            rest = [example for at, part in enumerate(parts) if at != fold for example in part]
            with tempfile.TemporaryDirectory() as out:
                yield Trial(fold + 1, trial_seed, rest, parts[fold], training.run(Path(out)))
        training.progress("evaluate", len(plan), len(plan))

    def describe(self, recipe: str, seed: int, parts: Sequence[list[Example]]) -> str:
        seeds = f"seeds {seed} to {seed + self.seeds - 1}" if self.seeds > 1 else f"seed {seed}"
        method = f"{self.folds}-fold cross-validation"
        if self.tests:
            method = f"Trained on {len(parts[1])} others"
        return f"{method}, {seeds}, {recipe} recipe"


def unlearned(
    name: str | None, has_seen: Callable[[Example], bool], examples: list[Example]
) -> tuple[list[Example], str]:
    """What a given model may be scored on, and the method in words."""
    kept = [example for example in examples if not has_seen(example)]
    if not kept:
        raise WenmaiError(
            tr(
                "The model {name} was trained on all of these texts, so it cannot be scored on "
                "them. Name others, or leave out --model to cross-validate its recipe.",
                name=name,
            )
        )
    method = f"Model {name}, which was trained on 0 of these"
    if count := len(examples) - len(kept):
        method += f"; left out, as it was trained on them: {count}"
    return kept, method


def article_folds(examples: Sequence[ArticleExample], count: int) -> list[list[ArticleExample]]:
    """Near-duplicates share a fold."""
    alike = defaultdict(list)
    firsts = twins_among(["\n".join(one.paragraphs) for one in examples])
    for first, example in zip(firsts, examples, strict=True):
        alike[first].append(example)
    groups = [sorted(twins, key=attrgetter("digest")) for twins in alike.values()]
    folds = assign_folds([group[0] for group in groups], count)
    return [[example for row in fold for example in groups[row]] for fold in folds]


class Table(NamedTuple):
    lines: list[str]
    data: Json
    unmatched: Sequence[str] = ()


def columns(*rows: Sequence[object]) -> list[str]:
    """Lines with the first column flush left and the rest flush right. A float has one decimal."""
    cells = [
        ["—" if v is None else f"{v:.1f}" if isinstance(v, float) else str(v) for v in row]
        for row in rows
    ]
    first, *widths = (max(map(len, column)) + 2 for column in zip(*cells, strict=True))
    return [name.ljust(first) + "".join(map(str.rjust, row, widths)) for name, *row in cells]
