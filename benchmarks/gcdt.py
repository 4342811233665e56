"""GCDT's documents as paragraph trees, for the benchmarks that train on them.

A node of a clause tree is a paragraph-level node if both its edges are paragraph breaks.
"""

from collections import defaultdict
from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from inference.discourse.tree import Example, Node, Span
from inference.schemes import ALL


class Document(NamedTuple):
    paragraphs: list[str]  # the first is its title
    spans: set[Span]  # of its nodes, binarised to the right

    def example(self, *, titled: bool = False) -> Example:
        """People give a title both ways. Where clauses cross paragraphs, it branches right."""
        shift = int(titled)
        spans = {(max(first - shift, 1), last - shift) for first, last in self.spans}
        paragraphs = self.paragraphs[shift:]
        nodes, waiting = [], [(1, len(paragraphs))]
        while waiting:
            first, last = waiting.pop()
            if first < last:
                gap = max((b for a, b in spans if a == first and b < last), default=first)
                nodes.append(Node(((first, gap), (gap + 1, last)), "", ALL))
                waiting += nodes[-1].children
        return Example(self.paragraphs[0] if titled else "", paragraphs, nodes)


def read_gcdt(folder: Path) -> list[Document]:
    """In the order of their names, which begin with the genre."""
    return [_read(file) for file in sorted(folder.rglob("*.rs3"), key=lambda file: file.name)]


def _read(file: Path) -> Document:
    lines = file.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    paragraphs = [line.strip() for line in lines if line.strip()]
    text, spans = _clause_spans(file)
    bare = ["".join(paragraph.split()) for paragraph in paragraphs]
    # The two files of a document may differ by a few characters.
    blocks = SequenceMatcher(None, "".join(bare), text).get_matching_blocks()
    moved = {a + step: b + step for a, b, size in blocks for step in range(size + 1)}
    ends = accumulate(map(len, bare), initial=0)
    posts = {moved.get(end, end): number for number, end in enumerate(ends)}
    found = {(posts[a] + 1, posts[b]) for a, b in spans if a in posts and b in posts}
    return Document(paragraphs, {(first, last) for first, last in found if first < last})


def _clause_spans(file: Path) -> tuple[str, set[Span]]:
    """The text without spaces, and each node's half-open offsets in it."""
    root = etree.parse(file).getroot()
    equal = {one.get("name") for one in root.iter("rel") if one.get("type") == "multinuc"}
    text, leaves, below, spans = "", {}, defaultdict(list), set[Span]()
    for element in root.iter("segment", "group"):
        below[element.get("parent")].append(element)
        if element.tag == "segment":
            start, text = len(text), text + "".join((element.text or "").split())
            leaves[element.get("id")] = start, len(text)

    def cover(element: etree._Element) -> Span:
        names = equal if element.get("type") == "multinuc" else {"span"}
        children = below[element.get("id")]
        nuclei = sorted(cover(child) for child in children if child.get("relname") in names)
        start, end = leaves.get(element.get("id")) or (nuclei[0][0], nuclei[-1][1])
        spans.update((first, end) for first, _ in nuclei[:-1])
        for first, last in (cover(one) for one in children if one.get("relname") not in names):
            start, end = min(start, first), max(end, last)
            spans.add((start, end))
        return start, end

    for top in below[None]:
        cover(top)
    return text, spans
