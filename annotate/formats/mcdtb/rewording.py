"""Puts an article's corrected words into the MCDTB file that it was read from."""

from collections.abc import Callable

from lxml import etree

from annotate.formats.article import Article
from annotate.formats.mcdtb.reader import parse, text_of

# They describe the tree, and never quote the text.
STRUCTURE = frozenset({
    "Center", "ChildList", "Function", "ID", "Layer", "ParagraphPosition", "ParentId",
    "RelationType", "StructureType",
})  # fmt: skip


def reword(article: Article, requote: Callable[[str], str]) -> str:
    """The article has as many paragraphs as its file. `requote` mends the file's other texts.

    Comments go, since they may quote the old words and cannot hold all new ones.
    """
    root = parse(article.original)
    etree.strip_elements(root, etree.Comment, etree.ProcessingInstruction, with_tail=False)
    for element in root.iter():
        element.text = element.text and requote(element.text)
        element.tail = element.tail and requote(element.tail)
        for name, value in element.items():
            if name not in STRUCTURE:
                element.set(name, requote(value))
    for discourse in root.iterfind("DISCOURSE"):
        discourse.set("DiscourseTopic", article.title)
        discourse.set("Dateline", article.dateline)
    for element, text in zip(root.iterfind("TEXT/P"), article.paragraphs, strict=True):
        if text_of(element).strip() != text:
            del element[:]
            element.text = text
    if not root.findall("DISCOURSE"):
        root.insert(
            0, etree.Element("DISCOURSE", Dateline=article.dateline, DiscourseTopic=article.title)
        )
    return etree.tostring(root, encoding="unicode")
