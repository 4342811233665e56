"""Scores articles with models that were not trained on them."""

from collections.abc import Sequence

from inference.discourse.config import Config
from inference.discourse.encoding import Encoding
from inference.discourse.scoring import Scoring
from inference.discourse.training import train
from inference.discourse.tree import Example
from inference.errors import WenmaiError
from inference.progress import Progress, silent


def assign_folds(examples: Sequence[Example], count: int) -> list[list[int]]:
    """Deal the examples' indices into folds with like shares of long articles.

    The folds depend on the texts alone, not on a seed or on the order of the files.
    """
    if not 2 <= count <= len(examples):
        raise WenmaiError(
            f"{len(examples)} articles cannot be dealt into {count} folds.",
            f"无法把 {len(examples)} 篇文章分成 {count} 折。",
        )
    ranks = [(len(example.paragraphs), example.fingerprint) for example in examples]
    order = sorted(range(len(examples)), key=ranks.__getitem__)
    return [order[fold::count] for fold in range(count)]


def cross_validate(
    examples: Sequence[Example],
    encodings: Sequence[Encoding],
    config: Config,
    *,
    folds: int,
    progress: Progress = silent,
) -> list[Scoring]:
    """Each example's scoring by a model trained from nothing on the other folds."""
    scorings: dict[int, Scoring] = {}
    dealt = assign_folds(examples, folds)
    for done, held_out in enumerate(dealt):
        progress("evaluate", done, folds)
        rest = [index for fold in dealt if fold is not held_out for index in fold]
        parser = train([examples[i] for i in rest], [encodings[i] for i in rest], config)
        scorings |= {index: parser.score(encodings[index]) for index in held_out}
    progress("evaluate", folds, folds)
    return [scorings[index] for index in range(len(examples))]
