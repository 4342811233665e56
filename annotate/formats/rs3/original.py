"""An article's imported rs3 file, set against its segments and tree as they are now.

The file's segments run together to the article's text, so characters say what corresponds.
"""

from dataclasses import replace
from itertools import accumulate

from annotate.formats.article import Article
from annotate.formats.rs3.structure import EDITED, MULTINUC, Structure, is_rs3, name_of
from annotate.formats.trees.segmented import shifted
from inference.discourse.trees.tree import Node, Span, top_down
from inference.schemes.declarations import Declaration


def has_title_segment(article: Article, structure: Structure) -> bool:
    """Whether the file's first segment was read as the article's title."""
    return bool(structure.texts[0]) and "".join(structure.texts[1:]) == "".join(article.paragraphs)


def as_in_file(article: Article) -> Article:
    """With a title that its file holds as an unattached segment put back as its first leaf."""
    if not (article.title and article.labels and is_rs3(article.original)):
        return article
    if not has_title_segment(article, structure := Structure(article.original)):
        return article
    labels = replace(article.labels, nodes=shifted(article.labels.nodes, +1), segments=None)
    return replace(article, paragraphs=[structure.texts[0], *article.leaves], labels=labels)


class Original:
    def __init__(self, article: Article, structure: Structure) -> None:
        assert article.labels
        self.structure, self.leaves = structure, article.leaves
        self.nodes, self._scheme = top_down(article.labels.nodes), article.labels.scheme
        self._offsets = list(accumulate(map(len, structure.texts), initial=0))
        ends = accumulate(map(len, self.leaves), initial=0)
        self._leaves_before = {offset: count for count, offset in enumerate(ends)}
        self._stacked = {
            (self.now(outer), center, self.now(inner), inner_center)
            for outer, center, inner, inner_center in structure.stacked
        }
        self._mixed = {
            (tuple(map(self.now, node.children)), self.name_now(node.relation)): names
            for node, names in structure.mixed.items()
        }

    @classmethod
    def of(cls, article: Article) -> "Original | None":
        if not is_rs3(article.original):
            return None
        structure = Structure(article.original)
        is_its_text = "".join(structure.texts) == "".join(article.paragraphs)
        return cls(article, structure) if is_its_text else None

    @property
    def is_unchanged(self) -> bool:
        structure = self.structure
        names = {name for name, _ in structure.declarations}
        return (
            structure.texts == self.leaves
            and top_down(structure.nodes) == self.nodes
            and all(self.name_now(name) == name for name in names)
            and structure.root.find(f".//signal[@{EDITED}]") is None
        )

    def now(self, span: Span | None) -> Span | None:
        """The leaves that hold just the text of these segments of the file, if any do."""
        if span is None:
            return None
        before = self._leaves_before.get(self._offsets[span[0] - 1])
        last = self._leaves_before.get(self._offsets[span[1]])
        return None if before is None or last is None else (before + 1, last)

    def name_now(self, relation: str) -> str:
        return self._scheme.current(relation) or relation

    def stacks(self, outer: Node, inner: Node) -> bool:
        """Whether the file has the satellites of both on one nucleus."""
        return (outer.span, outer.center, inner.span, inner.center) in self._stacked

    def mixed_relations(self, node: Node) -> list[str]:
        """Each child's own, if the file has this list and they differ there."""
        return list(map(self.name_now, self._mixed.get((node.children, node.relation), ())))

    def other_declarations(self) -> list[Declaration]:
        """Of the relations that only a secondary edge or a child of a mixed list may use."""
        edges = {name_of(edge, "relname") for edge in self.structure.root.iter("secedge")}
        mixed = {name for names in self.structure.mixed.values() for name in names}
        return [
            (self.name_now(name), kind)
            for name, kind in self.structure.declarations
            if (name in mixed and kind == MULTINUC) or name in edges
        ]
