"""Writes a tree as dependencies between its leaves, a leaf a line, as GUM and GCDT have them.

A span's head is the head of its first nucleus. Each other child's head depends on that, by the
relation with `_r` for a satellite or `_m` for a further nucleus.
"""

from collections.abc import Sequence
from typing import NamedTuple

from annotate.formats.article import Article
from annotate.formats.text import on_one_line
from annotate.messages import tr
from inference.discourse.trees.tree import Node, top_down
from inference.errors import Message
from inference.schemes import ALL

CHANGED = tr("An .rsd file cannot hold a tab or a line break, so spaces were put in.")


class Link(NamedTuple):
    head: int
    relation: str
    is_nucleus: bool
    height: int  # how many nodes lie between the head and the place of attachment


def dependencies(nodes: Sequence[Node], size: int) -> dict[int, Link]:
    """Of each leaf but the tree's own head."""
    heads = {(leaf, leaf): (leaf, 0) for leaf in range(1, size + 1)}  # and heights
    links = {}
    for node in reversed(top_down(nodes)):
        head, height = heads[node.nuclei[0]]
        heads[node.span] = head, height + 1
        for child in node.children:
            if child != node.nuclei[0]:
                links[heads[child][0]] = Link(head, node.relation, node.center == ALL, height)
    return links


def write(article: Article) -> bytes:
    assert article.labels
    links, lines = dependencies(article.labels.nodes, len(article.leaves)), []
    for leaf, text in enumerate(article.leaves, 1):
        head, relation, is_nucleus, height = links.get(leaf, (0, "ROOT", False, 0))
        relation += ("_m" if is_nucleus else "_r") if head else ""
        lines.append(f"{leaf}\t{on_one_line(text)}\t{height}\t_\t_\t_\t{head}\t{relation}\t_\t_\n")
    return "".join(lines).encode()


def losses(article: Article) -> list[Message]:
    return [CHANGED] if any(on_one_line(text) != text for text in article.leaves) else []
