"""Writes a tree as dependencies between its leaves, a leaf a line, as GUM and GCDT have them.

A span's head is the head of its first nucleus. Each other child's head depends on that, by the
relation with `_r` for a satellite or `_m` for a further nucleus.
"""

from annotate.formats.article import Article
from annotate.formats.text import on_one_line
from annotate.messages import tr
from inference.discourse.trees.tree import top_down
from inference.errors import Message
from inference.schemes import ALL

CHANGED = tr("An .rsd file cannot hold a tab or a line break, so spaces were put in.")


def write(article: Article) -> bytes:
    """The third column says how many nodes lie between a head and the place of attachment."""
    assert article.labels
    heads = {(leaf, leaf): (leaf, 0) for leaf in range(1, len(article.leaves) + 1)}  # and heights
    links: dict[int, tuple[int, int, str]] = {}
    for node in reversed(top_down(article.labels.nodes)):
        head, height = heads[node.nuclei[0]]
        heads[node.span] = head, height + 1
        relation = node.relation + ("_m" if node.center == ALL else "_r")
        for child in node.children:
            if child != node.nuclei[0]:
                links[heads[child][0]] = height, head, relation
    lines = []
    for leaf, text in enumerate(article.leaves, 1):
        height, head, relation = links.get(leaf, (0, 0, "ROOT"))
        lines.append(f"{leaf}\t{on_one_line(text)}\t{height}\t_\t_\t_\t{head}\t{relation}\t_\t_\n")
    return "".join(lines).encode()


def losses(article: Article) -> list[Message]:
    return [CHANGED] if any(on_one_line(text) != text for text in article.leaves) else []
