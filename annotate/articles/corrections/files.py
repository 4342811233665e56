"""Puts an article's corrected words into the rs3 or MCDTB file that it was read from."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise

from lxml import etree

from annotate.formats.article import Article
from annotate.formats.mcdtb.reader import parse
from annotate.formats.rs3.original import has_title_segment
from annotate.formats.rs3.signals import Token, signalled, tokens_of
from annotate.formats.rs3.structure import EDITED, Structure
from annotate.formats.xml_text import requote_all, text_of

# The attributes that describe the tree, and never quote the text.
MCDTB_STRUCTURE = frozenset({
    "Center", "ChildList", "Function", "ID", "Layer", "ParagraphPosition", "ParentId",
    "RelationType", "StructureType",
})  # fmt: skip
RS3_STRUCTURE = frozenset({
    "id", "parent", "relname", "type", "subtype", "subtypes", "name", "source", "target", "tokens",
    EDITED,
})  # fmt: skip


def correct_mcdtb(article: Article, requote: Callable[[str], str]) -> str:
    """The article has as many paragraphs as its file. `requote` mends the file's other texts."""
    root = parse(article.original)
    before = etree.tostring(root.getroottree(), encoding="unicode")
    requote_all(root, requote, but=MCDTB_STRUCTURE)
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


def correct_rs3(
    was: Article, article: Article, move: Callable[[int], int], requote: Callable[[str], str]
) -> str:
    """`move` gives an old offset's place in the new paragraphs, run together.

    `requote` mends whatever else the file says, such as its comments.
    """
    structure, text = Structure(original := article.original), "".join(article.paragraphs)
    if has_title_segment(was, structure):
        old_title = structure.texts[0]
        title = old_title if article.title == was.title else article.title
        text, move = title + text, partial(_move_under_title, len(old_title), len(title), move)
    root, old = structure.root, "".join(structure.texts)
    before = etree.tostring(root.getroottree(), encoding="unicode")
    requote_all(root, requote, but=RS3_STRUCTURE)
    ends = map(move, accumulate(map(len, structure.texts)))
    texts = [text[start:end] for start, end in pairwise([0, *ends])]
    for segment, words in zip(structure.segments, texts, strict=True):
        del segment[:]
        segment.text = words
    old_tokens, tokens = tokens_of(structure.texts), tokens_of(texts)
    for signal in root.iter("signal") if old != text else ():
        if positions := signalled(signal, old_tokens):
            numbers = [_number(old[a:b], (move(a), move(b)), text, tokens) for a, b in positions]
            signal.set("tokens", ",".join(map(str, numbers)) if all(numbers) else "")
            if not all(numbers):
                signal.set(EDITED, "yes")
    after = etree.tostring(root.getroottree(), encoding="unicode")
    return original if after == before else after + "\n"


def _move_under_title(old: int, new: int, move: Callable[[int], int], offset: int) -> int:
    """`old` and `new` are the title's lengths."""
    if offset > old:
        return new + move(offset - old)
    return new if offset == old else min(offset, new)


def _number(word: str, place: Token, text: str, tokens: Sequence[Token]) -> int | None:
    """Of the token that is still this word. New words may have been put in at its edges."""
    within = range(bisect_left(tokens, (place[0],)), bisect_left(tokens, (place[1],)))
    return next((at + 1 for at in within if text[slice(*tokens[at])] == word), None)
