"""A web page's lines, each with the boxes that it stands in and what it looks like."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice

from lxml.etree import _Element as Element

from annotate.formats.markup.blocks import BLOCKS, Line
from annotate.formats.markup.furniture import is_furniture
from annotate.formats.text import check_parts, clean_line

MAX_LINES = 20_000
MAX_DEPTH = 30  # of a line's boxes, only so many of the nearest count
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
NAMED_BOXES = ("div", "article", "main", "header", "form", "ul", "dl")
SENTENCE = re.compile(r"[。！？]|[，；].{10}|\w[.!?][\"”]?$")


@dataclass(frozen=True)
class PageLine:
    number: int
    text: str
    shown: str  # with its indent, and the empty lines above it
    path: Sequence[Element]  # its block, and those around that from the nearest on
    holder: Element  # the nearest of them that holds other lines too
    names: frozenset[str]  # of its boxes
    linked: float  # the share of its characters
    is_stated_title: bool
    is_furniture: bool

    @property
    def is_link(self) -> bool:
        return self.linked > 0.6 and not ("。" in self.text and self.linked < 1)

    @property
    def is_noise(self) -> bool:
        return self.is_link or self.is_furniture

    @property
    def is_heading(self) -> bool:
        return self.path[0].tag in HEADINGS

    @property
    def is_prose(self) -> bool:
        is_title = self.is_stated_title or (self.is_heading and "。" not in self.text)
        return not (self.is_noise or is_title) and bool(SENTENCE.search(self.text))


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def page_lines(shown: Sequence[Line], titles: Collection[str]) -> list[PageLine]:
    filled = [line for line in shown if clean_line(line.text)]
    check_parts(len(filled), MAX_LINES)
    paths = {line.block: _path(line.block) for line in filled}
    held = Counter(element for line in filled for element in paths[line.block])
    stated, lines, above = set(map(letters, titles)), list[PageLine](), ""
    for line in shown:
        if not (text := clean_line(line.text)):
            above = "\n"
            continue
        path, words = paths[line.block], letters(text)
        lines.append(
            PageLine(
                len(lines),
                text,
                above + line.text,
                path,
                holder=next((element for element in path if held[element] > 1), path[-1]),
                names=frozenset(filter(None, map(_name, path))),
                linked=line.linked / max(1, len(words)),
                is_stated_title=words in stated and "。" not in text,
                is_furniture=is_furniture(text),
            )
        )
        above = ""
    return lines


def _path(block: Element) -> list[Element]:
    around = islice(block.iterancestors(), 3 * MAX_DEPTH)
    return [block, *(one for one in around if one.tag in BLOCKS or one.tag == "td")][:MAX_DEPTH]


def _name(element: Element) -> str:
    if element.tag not in NAMED_BOXES:
        return ""
    name = element.get("class") or re.sub(r"[-_]?\d.*", "", element.get("id", ""))
    return name.strip() or ("" if element.tag in ("div", "ul", "dl") else element.tag)
