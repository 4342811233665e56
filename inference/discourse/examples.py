"""Prepares articles for either recipe to read, and to learn from."""

import unicodedata
from collections.abc import Sequence

from inference.discourse.tree import Example, check_node
from inference.errors import WenmaiError
from inference.messages import tr
from inference.schemes import Scheme


def normalise(text: str) -> str:
    """Hide what sets MCDTB's newswire apart: １９９８ and the closing （完）."""
    return unicodedata.normalize("NFKC", text).lower().strip().removesuffix("(完)")


def teachable(examples: Sequence[Example]) -> list[Example]:
    if usable := [example for example in examples if example.nodes]:
        return usable
    raise WenmaiError(
        tr("There is nothing to train on: it takes a tree of at least two paragraphs.")
    )


def check_labels(examples: Sequence[Example], scheme: Scheme) -> None:
    for number, example in enumerate(examples, 1):
        try:
            for node in example.nodes:
                check_node(node, len(example.paragraphs), scheme=scheme)
        except WenmaiError as error:
            title = example.title[:40]
            raise error.at(tr("Article {number} “{title}”", number=number, title=title)) from None


def count_nodes(examples: Sequence[Example]) -> int:
    return sum(len(example.paragraphs) - 1 for example in examples)
