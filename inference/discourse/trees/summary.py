"""Suggests topic sentences, the lead and the abstract from an article and its tree's nuclei."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from inference.discourse.trees.tree import Node, Span, by_span
from inference.schemes import Scheme

# Up to the first full stop outside quotes and brackets, or to the end of a quoted sentence.
FIRST_SENTENCE = re.compile(
    r"(?>[“「][^“「”」]*(?<![。！？])[”」]|[（《][^（《）》]*[）》]|.)*?"
    r"(?:[“「][^“「”」]*[。！？][”」]|[。！？!?]+|$)",
    re.DOTALL,
)


def topic_sentence(paragraph: str) -> str:
    """News puts a paragraph's point first."""
    match = FIRST_SENTENCE.match(paragraph.removesuffix("（完）"))
    assert match
    return match.group()


def lead(topics: Sequence[str], nodes: Sequence[Node]) -> str:
    """The topic sentence of the first paragraph that is a nucleus all the way from the root."""
    return topics[next(_nuclei((1, len(topics)), by_span(nodes))) - 1]


def abstract(topics: Sequence[str], nodes: Sequence[Node], *, scheme: Scheme) -> str:
    """The topic sentences of the article's nuclei, and of the nuclei of what elaborates them."""
    opened = [label.name for label in scheme.labels if label.in_abstract]
    numbers = _nuclei((1, len(topics)), by_span(nodes), opened)
    return "".join(topics[number - 1] for number in numbers)


def _nuclei(span: Span, nodes: Mapping[Span, Node], opened: Collection[str] = ()) -> Iterator[int]:
    """A satellite counts too, one level deep, if its relation is among `opened`."""
    waiting = [(span, opened)]
    while waiting:
        span, opened = waiting.pop()
        if (node := nodes.get(span)) is None:  # a paragraph, or an unfinished tree
            yield span[0]
            continue
        for child in reversed(node.children):
            if child in node.nuclei:
                waiting.append((child, opened))
            elif node.relation in opened:
                waiting.append((child, ()))
