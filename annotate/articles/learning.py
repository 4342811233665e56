"""Training and evaluation of the parser, for any unit."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from annotate.articles import clause_scores, scores
from annotate.articles.documents import to_example
from annotate.learning.evaluation import EvaluationPlan, Table, article_folds, unlearned
from annotate.learning.matching import match
from annotate.learning.storage import EncodingCache
from annotate.learning.training import TrainingOptions, apart, distinct
from annotate.messages import tr
from annotate.projects.documents import Document
from inference import load_parser
from inference.discourse.config import Config, PaperConfig, recipes_for
from inference.discourse.examples import Corpus
from inference.discourse.parser import Parser, TrainableParser
from inference.discourse.recipes import fit
from inference.discourse.spans.characters import unspaced_digest
from inference.discourse.trees.tree import Example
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
    assert parent is None or isinstance(parent, TrainableParser)
    config, scheme = _configure(training, parent and parent.config), training.scheme
    watched, examples = apart(_examples(held_out, scheme), distinct(_examples(documents, scheme)))
    corpus = replace(_corpus(examples, training, tested=watched), watched=watched)
    fit(corpus, config, training.run(out), parent=parent, scheme=scheme)
    return f"{len(examples)} articles"


def evaluate_model(
    documents: Iterable[Document], training: TrainingOptions, plan: EvaluationPlan
) -> Table:
    scheme, is_segmented = training.scheme, training.unit != "paragraph"
    if plan.analyse and is_segmented:
        raise WenmaiError(tr("The papers' analyses are of trees of paragraphs."))
    examples, scored = distinct(_examples(documents, scheme)), list[Any]()

    def score(parser: Parser, tested: list[Example], fold: int, seed: int) -> None:
        if is_segmented:
            for done, example in enumerate(tested, 1):
                scored.append(clause_scores.Attempt.of(parser, example, plan.strategy, scheme))
                training.progress("evaluate", done, len(tested))
        else:
            found = parser.score_all(tested, cache=EncodingCache(), progress=training.progress)
            for scoring, example in zip(found, tested, strict=True):
                scored.append(scores.Scored(scoring, example.nodes, fold, seed))

    if model := training.load(partial(load_parser, unit=training.unit)):
        config, seeds = model.config, 1
        training.check_recipe(config.recipe)
        examples, method = unlearned(training.model, model.has_seen, examples)
        score(model, examples, 1, config.seed)
    else:
        config, seeds = _configure(training, None), plan.seeds
        if plan.tests:
            parts = apart(distinct(_examples(plan.tests, scheme)), examples)
        else:
            parts = article_folds(examples, plan.folds)
        for trial in plan.trials(training, config.seed, parts):
            corpus = _corpus(trial.taught, training, tested=trial.tested)
            parser = fit(corpus, replace(config, seed=trial.seed), trial.run, scheme=scheme)
            score(parser, trial.tested, trial.fold, trial.seed)
        method = plan.describe(config.recipe, config.seed, parts)
    if is_segmented:
        return clause_scores.tabulate(scored, scheme, method, seeds=seeds)
    return scores.tabulate(scored, method, config.method, plan, scheme)


def score_predictions(
    documents: Iterable[Document], predictions: Iterable[Document], scheme: Scheme
) -> Table:
    """Below the paragraph, the two sides may be segmented, spaced and broken differently."""
    right, predicted = (
        [(one.source, to_example(one, scheme)) for one in side] for side in (documents, predictions)
    )
    if any(example.segments for _, example in right):
        matches = match(right, predicted, lambda e: (e.segments, e.nodes), key=unspaced_digest)
        return clause_scores.tabulate_predictions(matches, scheme)
    return scores.tabulate_predictions(match(right, predicted, lambda e: e.nodes), scheme)


def _configure(training: TrainingOptions, inherited: Any) -> Config | PaperConfig:
    return replace(training.configure(recipes_for(training.unit), inherited), unit=training.unit)


def _corpus(examples: list[Example], training: TrainingOptions, *, tested: list[Example]) -> Corpus:
    first, structures = (
        apart(tested, _examples(part, training.scheme))[1]
        for part in (training.model_labelled, training.structures)
    )
    return Corpus(examples=examples, model_labelled=first, structures=structures)


def _examples(documents: Iterable[Document], scheme: Scheme) -> list[Example]:
    return [to_example(document, scheme) for document in documents]
