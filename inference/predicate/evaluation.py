"""Scores a tagger, or a recipe by cross-validation, on given units and on whole sentences."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from torch import Tensor

from inference.errors import WenmaiError
from inference.predicate.config import Config
from inference.predicate.folds import assign_folds
from inference.predicate.metrics import Answer, Scores, answers, score
from inference.predicate.tagger import Tagger
from inference.predicate.training import train
from inference.predicate.units import Example
from inference.progress import Progress, silent


class Evaluation(NamedTuple):
    units: Scores  # each unit read alone, without its sentence; recall is the exact accuracy
    sentences: Scores


def evaluate(
    tests: Iterable[tuple[Tagger, Sequence[Example]]], encodings: Mapping[str, Tensor]
) -> Evaluation:
    """Pool the results of each tagger on its examples."""
    units: list[Answer] = []
    sentences: list[Answer] = []
    for tagger, examples in tests:
        tagger.check_width(encodings)
        cut = [unit for example in examples for unit in example.by_unit()]
        units += answers(tagger, cut, encodings, split=False)
        sentences += answers(tagger, examples, encodings, split=True)
    return Evaluation(score(units), score(sentences))


def cross_validate(
    examples: Sequence[Example],
    encodings: Mapping[str, Tensor],
    config: Config,
    *,
    folds: int,
    progress: Progress = silent,
) -> Evaluation:
    """Each fold is tagged by a model trained from nothing on the others."""
    if not 2 <= folds <= len(examples) or not all(dealt := assign_folds(examples, folds)):
        raise WenmaiError(
            f"These sentences' documents cannot be dealt into {folds} folds.",
            f"无法把这些句子所属的文书分成 {folds} 折。",
        )
    tests = []
    for done, held_out in enumerate(dealt):
        progress("evaluate", done, folds)
        rest = [example for fold in dealt if fold is not held_out for example in fold]
        tests.append((train(rest, encodings, config), held_out))
    progress("evaluate", folds, folds)
    return evaluate(tests, encodings)
