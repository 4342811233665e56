"""Training and evaluation of the segmenter and the parser below the paragraph."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from annotate.articles.clause_scores import Attempt, tabulate, tabulate_predictions
from annotate.articles.documents import to_example
from annotate.learning.evaluation import EvaluationPlan, Table, article_folds, unlearned
from annotate.learning.matching import match
from annotate.learning.training import TrainingOptions, apart, distinct
from annotate.messages import tr
from annotate.projects.documents import Document
from inference import load_parser
from inference.discourse.clauses.characters import unspaced_digest
from inference.discourse.clauses.config import ClauseConfig
from inference.discourse.clauses.parser import ClauseParser
from inference.discourse.clauses.training import fit
from inference.discourse.tree import Example
from inference.errors import WenmaiError
from inference.schemes import Scheme


def train_model(
    documents: Iterable[Document],
    training: TrainingOptions,
    out: Path,
    *,
    held_out: Sequence[Document] = (),
) -> str:
    # `fit` gives the parent outputs for the labels that it lacks.
    parent = training.load(partial(load_parser, unit=training.unit), lambda model, _: model)
    assert parent is None or isinstance(parent, ClauseParser)
    config, scheme = _configure(training, parent.config if parent else None), training.scheme
    watched, examples = apart(_examples(held_out, scheme), distinct(_examples(documents, scheme)))
    fit(examples, config, training.run(out), parent=parent, watched=watched, scheme=scheme)
    return f"{len(examples)} articles"


def evaluate_model(
    documents: Iterable[Document], training: TrainingOptions, plan: EvaluationPlan
) -> Table:
    if plan.analyse:
        raise WenmaiError(tr("The papers' analyses are of trees of paragraphs."))
    scheme = training.scheme
    examples = distinct(_examples(documents, scheme))
    if model := training.load(partial(load_parser, unit=training.unit)):
        examples, method = unlearned(training.model, model.has_seen, examples)
        attempts = []
        for example in examples:
            attempts.append(Attempt.of(model, example, plan.strategy))
            training.progress("evaluate", len(attempts), len(examples))
        return tabulate(attempts, scheme, method)
    if plan.tests:
        parts = apart(distinct(_examples(plan.tests, scheme)), examples)
    else:
        parts = article_folds(examples, plan.folds)
    config, attempts = _configure(training, None), []
    for trial in plan.trials(training, config.seed, parts):
        parser = fit(trial.taught, replace(config, seed=trial.seed), trial.run, scheme=scheme)
        attempts += [Attempt.of(parser, example, plan.strategy) for example in trial.tested]
    method = plan.describe(config.recipe, config.seed, parts)
    return tabulate(attempts, scheme, method, seeds=plan.seeds)


def score_predictions(
    documents: Iterable[Document], predictions: Iterable[Document], scheme: Scheme
) -> Table:
    """The two sides may be segmented, spaced and broken into paragraphs differently."""
    right, predicted = (
        [(one.source, to_example(one, scheme)) for one in side] for side in (documents, predictions)
    )
    matches = match(right, predicted, lambda one: (one.segments, one.nodes), key=unspaced_digest)
    return tabulate_predictions(matches, scheme)


def _configure(training: TrainingOptions, inherited: ClauseConfig | None) -> ClauseConfig:
    config = training.configure({ClauseConfig.recipe: ClauseConfig}, inherited)
    return replace(config, unit=training.unit)


def _examples(documents: Iterable[Document], scheme: Scheme) -> list[Example]:
    return [to_example(document, scheme) for document in documents]
