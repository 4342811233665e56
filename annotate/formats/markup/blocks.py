"""The lines of text that a browser shows for some HTML, less a page's menus and asides."""

import html
import re
from dataclasses import dataclass, field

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
FURNITURE_NAMES = re.compile(
    r"(?:site[-_]?)?(?:nav|navbar|navigation|menu|footer|sidebar|breadcrumbs?|crumbs?|share|"
    r"comments?|copyright|related|ads?|contentinfo)",
    re.IGNORECASE,
)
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


@dataclass
class Page:
    lines: list[str] = field(default_factory=list)  # with their indents
    left_out: list[LeftOut] = field(default_factory=list)
    heading: str = ""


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
        return Page([ENTITY.sub(lambda entity: html.unescape(entity[0]), text)])
    return render(parse(text if BREAKING_TAG.search(text) else f"<pre>{text}</pre>"))


def render(root: Element, *, is_whole_page: bool = False) -> Page:
    return _Renderer(root, is_whole_page=is_whole_page).run()


class _Renderer:
    def __init__(self, root: Element, *, is_whole_page: bool) -> None:
        self.root = root
        self.is_whole_page = is_whole_page
        self.main = _main_part(root) if is_whole_page else root
        self.page = Page()
        self.pieces: list[str] = []
        self.has_plain_text = False  # the line holds more than links
        self.open = dict.fromkeys(("a", "pre", "h1", "main"), 0)  # how many of each we are inside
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
        elif self.is_whole_page and _is_named_furniture(element):
            reason = FURNITURE
        if reason:
            etree.strip_elements(element, "script", "style", with_tail=False)
            if text := text_in(element) or element.get("alt", "").strip():
                self.page.left_out.append(LeftOut(text, reason))
        return bool(reason)

    def _step(self, element: Element, step: int) -> None:
        """Into an element or out of it. A table's row is one line."""
        if element.tag in BLOCKS or element is self.main:
            if not _is_alone_in_cell(element):
                self._end_line()
        elif element.tag == "br" and step > 0:
            self._end_line(even_if_empty=True)
        elif element.tag in ("td", "th"):
            self.pieces.append(" ")
        if element.tag in ("a", "pre", "h1"):
            self.open[element.tag] += step
        self.open["main"] += step * (element is self.main)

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
            self.has_plain_text |= not self.open["a"] and any(map(str.isalnum, text))

    def _end_line(self, *, even_if_empty: bool = False) -> None:
        text = "".join(self.pieces)
        text = text if self.open["pre"] else collapse(text)
        is_links = self.is_whole_page and not self.has_plain_text and "。" not in text
        self.pieces, self.has_plain_text = [], False
        if not text.strip():
            self.page.lines += [""] * even_if_empty
        elif self.open["h1"] and (self.open["main"] or not self.page.heading):
            self._add_heading(text.strip())
        elif is_links or not self.open["main"]:
            self.page.left_out.append(LeftOut(text.strip(), FURNITURE))
        else:
            self.page.lines.append(self.number + text)
        self.number = "" if text.strip() else self.number

    def _add_heading(self, text: str) -> None:
        """The last h1 above the prose is the title. An earlier one names the site."""
        self.page.lines.append(text)
        if not self.page.heading or (
            len(self.page.lines) < 10 and "。" not in "".join(self.page.lines)
        ):
            self.page.heading = text


def _main_part(root: Element) -> Element:
    """The one article or main element, if the page has one with prose in it."""
    for tag in ("article", "main"):
        found = list(root.iter(tag))
        if len(found) == 1 and "。" in text_in(found[0]):
            return found[0]
    return root


def _is_named_furniture(element: Element) -> bool:
    names = " ".join(element.get(key, "") for key in ("id", "class", "role")).split()
    return element.tag not in ("html", "body") and any(map(FURNITURE_NAMES.fullmatch, names))


def _is_alone_in_cell(element: Element) -> bool:
    cell = element.getparent()
    is_only = element.getprevious() is None and element.getnext() is None
    return element.tag == "p" and is_only and cell is not None and cell.tag in ("td", "th")
