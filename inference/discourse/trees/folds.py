"""Deals articles into folds."""

from collections.abc import Sequence

from inference.discourse.trees.tree import Example
from inference.errors import WenmaiError
from inference.messages import tr


def assign_folds(examples: Sequence[Example], count: int) -> list[list[int]]:
    """Deal the examples' indices into folds with like shares of long articles.

    The folds depend on the texts alone, not on a seed or on the order of the files.
    """
    if not 2 <= count <= (articles := len(examples)):
        raise WenmaiError(
            tr(
                "{articles} articles cannot be dealt into {count} folds.",
                articles=articles,
                count=count,
            )
        )
    ranks = [(len(example.paragraphs), example.digest) for example in examples]
    order = sorted(range(len(examples)), key=ranks.__getitem__)
    return [order[fold::count] for fold in range(count)]
