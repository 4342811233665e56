"""Writes a tree as the DISRPT shared task has it: tokens in a .tok file, relations in a .rels file.

A row of .rels is one of the tree's dependencies (see `rsd`). Same-unit has no row: the leaves that
it joins are one unit, with <*> for what lies between them.
"""

import re
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Sequence
from itertools import accumulate

from annotate.formats.article import Article
from annotate.formats.rsd import Link, dependencies
from inference.discourse.trees.segments import leaf_texts, sentences

COLUMNS = (
    *("doc", "unit1_toks", "unit2_toks", "unit1_txt", "unit2_txt"),
    *("s1_toks", "s2_toks", "unit1_sent", "unit2_sent", "dir", "orig_label", "label"),
)
HEADER = ("\t".join(COLUMNS) + "\n").encode()
SAME_UNIT = re.compile(r"same[-_ ]?unit", re.IGNORECASE)
HAN = "[\u3400-\u9fff\U00020000-\U0003ffff]"
SPACED = re.compile(rf"{HAN}\s+(?={HAN})")
CHARACTER = re.compile(r"[0-9A-Za-z０-９Ａ-Ｚａ-ｚ]+|\S")
MAX_WORD_LENGTH = 8  # the mean, in a text whose words are spaced


def write_tokens(article: Article, name: str) -> bytes:
    lines, (_, units) = [f"# newdoc_id = {name}"], _links(article)
    continuing = {leaf for unit in units.values() for leaf in unit if leaf - 1 in unit}
    for leaf, tokens in enumerate(_tokens(article), 1):
        for at, token in enumerate(tokens):
            mark = "_" if at or leaf in continuing else "BeginSeg=Yes"
            lines.append("\t".join([str(len(lines)), token, *"_" * 7, mark]))
    return "".join(f"{line}\n" for line in lines).encode()


def write_relations(article: Article, name: str) -> bytes:
    return "".join("\t".join([name, *row]) + "\n" for row in _rows(article)).encode()


def _tokens(article: Article) -> list[list[str]]:
    """Of each leaf: its words if the text has spaces between them, or else its characters."""
    text = "".join(article.paragraphs)
    is_spaced = MAX_WORD_LENGTH * len(SPACED.findall(text)) >= len(re.findall(HAN, text))
    return [leaf.split() if is_spaced else CHARACTER.findall(leaf) for leaf in article.leaves]


def _links(article: Article) -> tuple[dict[int, Link], dict[int, list[int]]]:
    """Each leaf's link unless it is same-unit, and the leaves of the unit that it stands for."""
    assert article.labels
    scheme, size = article.labels.scheme, len(article.leaves)
    names = filter(SAME_UNIT.fullmatch, (*scheme.names, *scheme.former))
    same = set(map(scheme.current, names))
    links, units = {}, {leaf: [leaf] for leaf in range(1, size + 1)}
    for leaf, link in sorted(dependencies(article.labels.nodes, size).items()):
        if link.relation in same:
            insort(units[link.head], leaf)
        else:
            links[leaf] = link
    return links, units


def _rows(article: Article) -> Iterator[list[str]]:
    leaves, (links, units) = _tokens(article), _links(article)
    tokens = [token for leaf in leaves for token in leaf]
    ends, breaks = [0, *accumulate(map(len, leaves))], _sentence_breaks(article)

    def describe(unit: Sequence[int]) -> tuple[str, str]:
        """The numbers of its tokens, and its text."""
        firsts = [leaf for leaf in unit if leaf - 1 not in unit]
        lasts = [leaf for leaf in unit if leaf + 1 not in unit]
        runs = [(ends[first - 1], ends[last]) for first, last in zip(firsts, lasts, strict=True)]
        numbers = (f"{start + 1}-{end}" if end > start + 1 else str(end) for start, end in runs)
        return ",".join(numbers), " <*> ".join(" ".join(tokens[slice(*run)]) for run in runs)

    def sentence(unit: Sequence[int]) -> range:
        before, last = bisect_right(breaks, unit[0] - 1) - 1, bisect_left(breaks, unit[-1])
        return range(breaks[before] + 1, breaks[last] + 1)

    for leaf, link in links.items():
        pair, row = [units[one] for one in sorted((leaf, link.head))], list[str]()
        for spans in (pair, map(sentence, pair)):
            numbers, texts = zip(*map(describe, spans), strict=True)
            row += [*numbers, *texts]
        yield [*row, "1>2" if leaf < link.head else "1<2", link.relation, link.relation]


def _sentence_breaks(article: Article) -> list[int]:
    """0, and each leaf with which a sentence ends."""

    def ends(texts: Sequence[str]) -> Iterator[int]:
        return accumulate(len("".join(text.split())) for text in texts)

    found = set(ends(leaf_texts(article.paragraphs, sentences(article.paragraphs))))
    return [0, *(leaf for leaf, end in enumerate(ends(article.leaves), 1) if end in found)]
