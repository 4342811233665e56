"""Writes a tree in the RST Discourse Treebank's brackets. Lists branch to the right, as in GCDT.

( Root (span 1 2)
  ( Satellite (leaf 1) (rel2par causal-cause) (text _!雨停了，_!) )
  ( Nucleus (leaf 2) (rel2par span) (text _!比赛继续。_!) )
)
"""

import re
from collections.abc import Iterator

from annotate.formats.article import Article
from annotate.formats.text import on_one_line
from annotate.messages import tr
from inference.discourse.trees.tree import Span, binarise, by_span
from inference.errors import Message
from inference.schemes import ALL

UNFIT_NAME = re.compile(r"[\s()]|\Aspan\Z")
QUOTE = "_!"
CHANGED = tr("A .dis file cannot hold a tab, a line break or “_!”, so spaces were put in.")


def write(article: Article) -> bytes:
    return "".join(f"{line}\n" for line in _lines(article)).encode()


def losses(article: Article) -> list[Message]:
    return [CHANGED] if any(_quotable(text) != text for text in article.leaves) else []


def _quotable(text: str) -> str:
    return on_one_line(text).replace(QUOTE, " ".join(QUOTE))


def _lines(article: Article) -> Iterator[str]:
    """With a stack of its own, since a tree may be 1,000 levels deep."""
    assert article.labels
    nodes, leaves = by_span(binarise(article.labels.nodes)), article.leaves
    to_do: list[tuple[int, Span | None, str, str]] = [(0, (1, len(leaves)), "Root", "")]
    while to_do:
        depth, span, role, link = to_do.pop()
        indent = "  " * depth
        if span is None:
            yield f"{indent})"
        elif node := nodes.get(span):
            yield f"{indent}( {role} (span {span[0]} {span[1]}) {link}"
            to_do.append((depth, None, "", ""))
            for child in reversed(node.children):
                is_nucleus = child in node.nuclei
                relation = "span" if is_nucleus and node.center != ALL else node.relation
                role = "Nucleus" if is_nucleus else "Satellite"
                to_do.append((depth + 1, child, role, f"(rel2par {relation})"))
        else:
            text = f"(text {QUOTE}{_quotable(leaves[span[0] - 1])}{QUOTE})"
            yield f"{indent}( {role} (leaf {span[0]}) {' '.join(filter(None, (link, text)))} )"
