"""Parses articles with models that were not trained on them."""

from collections.abc import Sequence

from inference.discourse.config import Config
from inference.discourse.decoding import Strategy
from inference.discourse.encoding import Encoding
from inference.discourse.training import train
from inference.discourse.tree import Example, Node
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
    strategy: Strategy = "both",
    progress: Progress = silent,
) -> list[list[Node]]:
    """Each example's tree, as parsed by a model trained from nothing on the other folds."""
    trees: list[list[Node]] = [[] for _ in examples]
    dealt = assign_folds(examples, folds)
    for done, held_out in enumerate(dealt):
        progress("evaluate", done, folds)
        rest = [index for fold in dealt if fold is not held_out for index in fold]
        parser = train([examples[i] for i in rest], [encodings[i] for i in rest], config)
        for index in held_out:
            trees[index], _ = parser.decode(encodings[index], strategy=strategy)
    progress("evaluate", folds, folds)
    return trees
