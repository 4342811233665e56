"""Training and evaluation of the parser."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from annotate.articles.documents import to_example
from annotate.articles.scores import Scored, tabulate, tabulate_predictions
from annotate.learning.evaluation import EvaluationPlan, Table, article_folds, unlearned
from annotate.learning.matching import match
from annotate.learning.storage import EncodingCache
from annotate.learning.training import TrainingOptions, apart, distinct
from annotate.projects.documents import Document
from inference import load_parser
from inference.discourse.adapting import adapt
from inference.discourse.article_parser import ArticleParser
from inference.discourse.config import RECIPES
from inference.discourse.recipes import fit
from inference.discourse.tree import Example
from inference.schemes import Scheme


def train_model(
    documents: Iterable[Document],
    training: TrainingOptions,
    out: Path,
    *,
    held_out: Sequence[Document] = (),
) -> str:
    parent = training.load(load_parser, adapt=adapt)
    config = training.configure(RECIPES, parent and parent.config)
    scheme = training.scheme
    watched, examples = apart(_examples(held_out, scheme), distinct(_examples(documents, scheme)))
    fit(examples, config, training.run(out), parent=parent, watched=watched, scheme=scheme)
    return f"{len(examples)} articles"


def evaluate_model(
    documents: Iterable[Document], training: TrainingOptions, plan: EvaluationPlan
) -> Table:
    model = training.load(load_parser)
    config = training.configure(RECIPES, model and model.config)
    scheme = training.scheme
    examples = distinct(_examples(documents, scheme))

    def score(parser: ArticleParser, tested: list[Example], fold: int, seed: int) -> list[Scored]:
        scorings = parser.score_all(tested, cache=EncodingCache(), progress=training.progress)
        return [Scored(s, e.nodes, fold, seed) for s, e in zip(scorings, tested, strict=True)]

    if model:
        examples, method = unlearned(training.model, model.has_seen, examples)
        return tabulate(score(model, examples, 1, config.seed), method, config.method, plan)
    if plan.tests:
        parts = apart(distinct(_examples(plan.tests, scheme)), examples)
    else:
        parts = article_folds(examples, plan.folds)
    scored = []
    for trial in plan.trials(training, config.seed, parts):
        parser = fit(trial.taught, replace(config, seed=trial.seed), trial.run, scheme=scheme)
        scored += score(parser, trial.tested, trial.fold, trial.seed)
    return tabulate(scored, plan.describe(config.recipe, config.seed, parts), config.method, plan)


def score_predictions(
    documents: Iterable[Document], predictions: Iterable[Document], scheme: Scheme
) -> Table:
    right, predicted = (
        [(one.source, to_example(one, scheme)) for one in side] for side in (documents, predictions)
    )
    return tabulate_predictions(match(right, predicted, lambda one: one.nodes), scheme)


def _examples(documents: Iterable[Document], scheme: Scheme) -> list[Example]:
    return [to_example(document, scheme) for document in documents]
