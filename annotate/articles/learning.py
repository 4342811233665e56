"""Training and evaluation of the parser."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from annotate.articles.documents import to_example
from annotate.articles.scores import Scored, tabulate
from annotate.learning.lessons import Exam, Lesson, Table, apart, describe_model, distinct
from annotate.learning.storage import EncodingCache
from annotate.projects.kinds import Document
from inference import load_parser
from inference.discourse.config import RECIPES
from inference.discourse.folds import assign_folds
from inference.discourse.parsing import ArticleParser
from inference.discourse.recipes import fit
from inference.discourse.tree import Example


def train_model(
    documents: Iterable[Document], lesson: Lesson, out: Path, *, held_out: Sequence[Document] = ()
) -> str:
    parent = lesson.load(load_parser)
    config = lesson.configure(RECIPES, parent and parent.config)
    watched, examples = apart(list(map(to_example, held_out)), distinct(map(to_example, documents)))
    fit(examples, config, lesson.run(out), parent=parent, watched=watched)
    return f"{len(examples)} articles"


def evaluate_model(documents: Iterable[Document], lesson: Lesson, exam: Exam) -> Table:
    model = lesson.load(load_parser)
    config = lesson.configure(RECIPES, model and model.config)
    examples = distinct(map(to_example, documents))

    def score(parser: ArticleParser, tested: list[Example], fold: int, seed: int) -> list[Scored]:
        scorings = parser.score_all(tested, cache=EncodingCache(), progress=lesson.progress)
        return [Scored(s, e.nodes, fold, seed) for s, e in zip(scorings, tested, strict=True)]

    if model:
        method = describe_model(lesson.model, model.trained_on, examples)
        return tabulate(score(model, examples, 1, config.seed), method, exam)
    if exam.tests:
        parts = apart(distinct(map(to_example, exam.tests)), examples)
    else:
        parts = [[examples[row] for row in fold] for fold in assign_folds(examples, exam.folds)]
    scored = []
    for trial in exam.trials(lesson, config.seed, parts):
        parser = fit(trial.taught, replace(config, seed=trial.seed), trial.run)
        scored += score(parser, trial.tested, trial.fold, trial.seed)
    return tabulate(scored, exam.describe(config.recipe, config.seed, parts), exam)
