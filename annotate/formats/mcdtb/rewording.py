"""Puts an article's corrected words into the MCDTB file that it was read from."""

from collections.abc import Callable

from lxml import etree

from annotate.formats.article import Article
from annotate.formats.mcdtb.reader import parse
from annotate.formats.xml_text import requote_all, text_of

# They describe the tree, and never quote the text.
STRUCTURE = frozenset({
    "Center", "ChildList", "Function", "ID", "Layer", "ParagraphPosition", "ParentId",
    "RelationType", "StructureType",
})  # fmt: skip


def reword(article: Article, requote: Callable[[str], str]) -> str:
    """The article has as many paragraphs as its file. `requote` mends the file's other texts."""
    root = parse(article.original)
    before = etree.tostring(root.getroottree(), encoding="unicode")
    requote_all(root, requote, but=STRUCTURE)
    headings = {"Dateline": article.dateline, "DiscourseTopic": article.title}
    if (discourse := root.find("DISCOURSE")) is None and any(headings.values()):
        root.insert(0, discourse := etree.Element("DISCOURSE"))
    for name, words in headings.items():
        if discourse is not None and discourse.get(name, "").strip() != words:
            discourse.set(name, words)
    for element, words in zip(root.iterfind("TEXT/P"), article.paragraphs, strict=True):
        if text_of(element).strip() != words:
            del element[:]
            element.text = words
    after = etree.tostring(root.getroottree(), encoding="unicode")
    return article.original if after == before else after
