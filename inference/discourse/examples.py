"""Prepares articles for either recipe to read, and to learn from."""

import unicodedata
from collections.abc import Sequence

from inference.discourse.tree import Example, check_node
from inference.errors import WenmaiError
from inference.schemes import Scheme


def normalise(text: str) -> str:
    """Hide what sets MCDTB's newswire apart: １９９８ and the closing （完）."""
    return unicodedata.normalize("NFKC", text).lower().strip().removesuffix("(完)")


def teachable(examples: Sequence[Example]) -> list[Example]:
    if usable := [example for example in examples if example.nodes]:
        return usable
    raise WenmaiError(
        "There is nothing to train on: it takes a tree of at least two paragraphs.",
        "没有可用于训练的数据：至少需要一棵含两个以上段落的篇章树。",
    )


def check_labels(examples: Sequence[Example], scheme: Scheme) -> None:
    for number, example in enumerate(examples, 1):
        try:
            for node in example.nodes:
                check_node(node, len(example.paragraphs), scheme=scheme)
        except WenmaiError as error:
            title = example.title[:40]
            raise error.at(f"Article {number} “{title}”", f"第 {number} 篇文章“{title}”") from None


def count_nodes(examples: Sequence[Example]) -> int:
    return sum(len(example.paragraphs) - 1 for example in examples)
