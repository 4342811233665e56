"""The lines of text that a browser shows for some HTML, less a page's menus and asides."""

import html
import re
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from lxml import etree
from lxml.etree import _Element as Element

from annotate.formats.layout.joining import glue
from annotate.formats.left_out import DELETED, HIDDEN, PICTURE, PRONUNCIATION, LeftOut
from annotate.formats.text import check_parts
from annotate.messages import tr
from inference.errors import WenmaiError

FURNITURE = tr("Menu, link or side text of a web page")
BLOCKS = {
    *("body", "article", "main", "section", "header", "div", "center", "form", "fieldset"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "p", "pre", "blockquote", "address", "hr", "figure"),
    *("ol", "ul", "li", "dl", "dt", "dd", "details", "summary", "table", "caption", "tr"),
}
NOT_TEXT = {"head", "title", "script", "style", "template", "noscript", "rp", "iframe", "svg"}
ASIDES = {
    **dict.fromkeys(("nav", "aside", "footer", "button", "select", "textarea"), FURNITURE),
    **dict.fromkeys(("img", "figcaption"), PICTURE),
    "del": DELETED,
    "rt": PRONUNCIATION,
}
INVISIBLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
TAG = re.compile(
    r"</(?:p|div|span|font|b|strong|em|a|td|li|h[1-6]|body|html|section)>|<br\s*/?>|^\s*<(?:p|div)[\s>]",
    re.IGNORECASE,
)
BREAKING_TAG = re.compile(r"<(?:p|div|br|li|tr)[\s/>]", re.IGNORECASE)
ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,7}|#[xX][0-9a-fA-F]{2,6});")
# libxml2 drops what follows </html>, and older versions take 《关于<刑法>的解释》 for a tag.
PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
BARE_BRACKET = re.compile(r"<(?![a-zA-Z/!?])")


class Line(NamedTuple):
    text: str  # with its indent
    block: Element
    linked: int = 0  # how many of its characters are links


@dataclass
class Page:
    shown: list[Line] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)

    @property
    def lines(self) -> list[str]:
        return [line.text for line in self.shown]


def parse(markup: str) -> Element:
    check_parts(markup.count("<"))
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    markup = BARE_BRACKET.sub("&lt;", PAGE_END.sub("", markup))
    root = etree.fromstring(markup.encode(errors="replace"), parser)
    for fault in parser.error_log.filter_from_fatals():
        line = fault.line  # the parser has stopped there, without raising anything
        raise WenmaiError(tr("Its tags are nested too deeply or broken at line {line}.", line=line))
    return etree.Element("html") if root is None else root


def select(root: Element, path: str) -> list[Element]:
    return cast(list[Element], root.xpath(path))


def text_in(element: Element) -> str:
    """All of it, on one line."""
    return collapse("".join(map(str, element.itertext()))).strip()


def collapse(text: str) -> str:
    """A run of spaces shows as one, and a line break in the source only parts Latin words."""
    pieces = [piece.strip(" ") for piece in re.split(r"[\r\n]+", re.sub(r"[ \t\f]+", " ", text))]
    return glue([piece for piece in pieces if piece])


def without_markup(text: str) -> Page:
    """A cell's or field's text, which scrapers often leave as HTML."""
    if not TAG.search(text):
        text = ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        return Page([Line(text, etree.Element("pre"))])
    return render(parse(text if BREAKING_TAG.search(text) else f"<pre>{text}</pre>"))


def render(root: Element) -> Page:
    return _Renderer(root).run()


class _Renderer:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.page = Page()
        self.pieces: list[str] = []
        self.linked = 0
        self.blocks = [root]  # those that we are inside
        self.open = dict.fromkeys(("a", "pre"), 0)  # how many of each we are inside
        self.numbers: dict[Element, int] = {}  # the last one used in each list
        self.number = ""  # waits for its item's first line

    def run(self) -> Page:
        walk = etree.iterwalk(self.root, events=("start", "end"))
        passed = None
        for event, element in walk:
            if event == "end":
                if element is not passed:
                    self._step(element, -1)
                self._write(element.tail)
            elif self._passes_over(element):
                passed = element
                walk.skip_subtree()
            else:
                self._step(element, +1)
                self._number(element)
                self._write(element.text)
        self._end_line()
        return self.page

    def _passes_over(self, element: Element) -> bool:
        if element.tag in NOT_TEXT:
            return True
        reason = ASIDES.get(element.tag)
        if element.get("hidden") is not None or INVISIBLE.search(element.get("style", "")):
            reason = HIDDEN
        if reason:
            etree.strip_elements(element, "script", "style", with_tail=False)
            if text := text_in(element) or element.get("alt", "").strip():
                self.page.left_out.append(LeftOut(text, reason))
        return bool(reason)

    def _step(self, element: Element, step: int) -> None:
        """Into an element or out of it. A table's row is one line."""
        if element.tag in BLOCKS and not _is_alone_in_cell(element):
            self._end_line()
            if step > 0:
                self.blocks.append(element)
            else:
                self.blocks.pop()
        elif element.tag == "br" and step > 0:
            self._end_line(even_if_empty=True)
        elif element.tag in ("td", "th"):
            self.pieces.append(" ")
        if element.tag == "pre" or (element.tag == "a" and "href" in element.attrib):
            self.open[element.tag] += step

    def _number(self, element: Element) -> None:
        owner = element.getparent()
        if element.tag == "li" and owner is not None and owner.tag == "ol":
            start = owner.get("start", "")
            first = int(start) if start.isdecimal() and len(start) < 10 else 1
            self.numbers[owner] = self.numbers.get(owner, first - 1) + 1
            self.number = f"{self.numbers[owner]}. "

    def _write(self, text: str | None) -> None:
        if text:
            self.pieces.append(text)
            self.linked += sum(map(str.isalnum, text)) if self.open["a"] else 0

    def _end_line(self, *, even_if_empty: bool = False) -> None:
        text = "".join(self.pieces)
        text = text if self.open["pre"] else collapse(text)
        if text.strip():
            self.page.shown.append(Line(self.number + text, self.blocks[-1], self.linked))
            self.number = ""
        elif even_if_empty:
            self.page.shown.append(Line("", self.blocks[-1]))
        self.pieces, self.linked = [], 0


def _is_alone_in_cell(element: Element) -> bool:
    cell = element.getparent()
    is_only = element.getprevious() is None and element.getnext() is None
    return element.tag == "p" and is_only and cell is not None and cell.tag in ("td", "th")
