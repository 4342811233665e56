"""Which of a web page's lines are its article.

Trafilatura judges an outline of the page, in which each line bears its number. So the text that is
imported is the page's own, and every other line can be reported. The article is then the box that
holds most of the prose which trafilatura took, since it also takes notices and teasers.
"""

import re
import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from lxml import etree, html
from lxml.etree import _Element as Element

from annotate.formats.layout.credits import is_credit, is_header
from annotate.formats.markup.page_lines import MAX_DEPTH, PageLine
from annotate.formats.plain import DATELINE

NUMBER = re.compile(r"#(\d+)#")
LETTERS_A_CHARACTER = 3  # the library's thresholds are lengths of European text
NEAR = 8  # lines from the text, within which its credits stand
RIVAL_LENGTH = 200  # characters
COURT_HEADING = re.compile(r"[^，。]{0,40}(?:法\s*院|[决決定解]\s*[书書]|判\s*[决決]|\d\s*[号號])")
JUDGMENT = re.compile(
    r"[^，。]{0,40}[事政]\s*(?:[簡简]\s*易\s*)?[判裁]\s*[决決定]\s*[书書]?|判\s*[案決]\s*書"
)
STAMPED = re.compile(r"\d{4}\W?[-/.年]\d\d?[-/.月]\d\d?日?\s*\d\d?:\d\d")
SECTIONING = ("article", "main", "section", "header")

warnings.filterwarnings("ignore", "SOCKS support in urllib3")  # when trafilatura is imported


@dataclass(frozen=True)
class Body:
    page: Sequence[PageLine]
    numbers: Sequence[int]  # of its lines
    first_prose: int
    has_rival: bool = False  # much of what trafilatura took is not in it

    def lines_under(self, headline: int | None) -> set[int]:
        """With the credits on either side, which become metadata."""
        if not self.numbers:
            return set()
        start, end = self.numbers[0], self.numbers[-1] + 1
        above = self.page[max(0, start - NEAR) : start]
        near = [line for line in above if COURT_HEADING.fullmatch(line.text) and not line.is_noise]
        if headline is not None:
            between = self.page[headline + 1 : self.first_prose]
            near += [one for one in between if is_header(one.text) or DATELINE.fullmatch(one.text)]
        near += [line for line in self.page[end : end + NEAR // 2] if is_credit(line.text)]
        under = (number for number in self.numbers if headline is None or number > headline)
        return {*under, *(line.number for line in near)}


def find_body(page: Sequence[PageLine]) -> Body:
    if not (prose := [line for line in page if line.is_prose]):
        numbers = [line.number for line in page if not line.is_noise]
        return Body(page, numbers, min(len(page) - 1, next(iter(numbers), 0) + 1))
    taken = _taken_by_trafilatura(page)
    prose = [line for line in prose if line.number in taken] or prose
    core = _Core(page, _longest_group(page, prose), taken)
    span = page[core.reach(-1) : core.reach(+1) + 1]
    ends = [line.number for line in span if line.is_prose]
    first, last = ends[0], ends[-1]
    credit = next((one.number for one in span if one.number > last and is_credit(one.text)), None)

    def is_text(line: PageLine) -> bool:
        if line.is_noise and not (first < line.number < last and "。" in line.text):
            return False
        if line.number < first:
            return core.is_alike(line) and (is_header(line.text) or not STAMPED.search(line.text))
        if credit is not None and line.number >= credit:
            return is_credit(line.text)
        return core.is_alike(line) or line.number in taken

    inside = _length([line for line in prose if first <= line.number <= last])
    has_rival = _length(prose) - inside > max(inside / 2, RIVAL_LENGTH)
    return Body(page, [line.number for line in span if is_text(line)], first, has_rival)


class _Core:
    """Paragraphs that are surely of the article, by which the lines around them are judged."""

    def __init__(self, page: Sequence[PageLine], lines: list[PageLine], taken: set[int]) -> None:
        self.page, self.lines, self.taken = page, lines, taken
        self.box = lines[0].holder if len(lines) > 1 else _parent(lines[0])
        self.articles = {element for element in lines[0].path if element.tag == "article"}
        # Courts give each part of a judgment a box of its own.
        above = page[: lines[0].number]
        self.is_judgment = any(JUDGMENT.fullmatch(one.text) and not one.is_link for one in above)

    def is_alike(self, line: PageLine) -> bool:
        return self.is_judgment or line.names <= self.lines[0].names

    def reach(self, step: int) -> int:
        """The number of the farthest line of the article, downwards or upwards."""
        edge = self.lines[-1 if step > 0 else 0].number
        for line in self.page[edge + 1 :] if step > 0 else reversed(self.page[:edge]):
            is_inside = self.is_judgment or self.box in line.path
            if not self._goes_on(line) if line.is_prose else self._heads_other_box(line, step):
                break
            if line.is_noise and (step > 0 or self.is_judgment or not is_inside):
                break
            if line.is_prose or (is_inside and self.is_alike(line) and not line.is_noise):
                edge = line.number
        return edge

    def _heads_other_box(self, line: PageLine, step: int) -> bool:
        return step > 0 and line.is_heading and not self.is_alike(line)

    def _goes_on(self, line: PageLine) -> bool:
        if self.is_judgment or (line.holder is self.box and self.is_alike(line)):
            return True
        is_inside = self.box in line.path and self.box.tag != "body"
        is_beside = self.is_alike(line) and self.articles.issubset(line.path)
        return line.number in self.taken and (is_inside or is_beside)


def _longest_group(page: Sequence[PageLine], prose: Sequence[PageLine]) -> list[PageLine]:
    """Of paragraphs that stand side by side. Comments may be longer, but they come later."""
    groups = defaultdict[object, list[PageLine]](list)
    for line in prose:
        groups[_whole(line), line.names].append(line)
    titles = [one for one in page if one.is_stated_title or one.path[0].tag == "h1"]
    titles.sort(key=lambda line: not line.is_stated_title)
    title = next((line.number for line in titles if not line.is_link), None)
    most = max(map(_length, groups.values()))
    for group in groups.values():
        is_under = title is not None and group[-1].number > title
        if is_under and _length(group) >= most / (5 if len(group) > 1 else 2):
            return group
    return max(groups.values(), key=_length)


def _whole(line: PageLine) -> Element:
    """An advertisement may divide an article into sections, or into boxes of one name."""
    around = line.path[line.path.index(line.holder) :]
    if line.holder.tag == "div" and line.holder.get("class") and len(around) > 1:
        return around[1]
    return next((element for element in around if element.tag != "section"), line.holder)


def _parent(line: PageLine) -> Element:
    return line.path[1] if line.path[0].tag == "p" and len(line.path) > 1 else line.path[0]


def _length(lines: Sequence[PageLine]) -> int:
    return sum(len(line.text) for line in lines)


def _taken_by_trafilatura(page: Sequence[PageLine]) -> set[int]:
    from trafilatura import extract  # given a tree, it fetches nothing

    text = extract(_outline(page), include_comments=False)
    return set(map(int, NUMBER.findall(text or "")))


def _outline(page: Sequence[PageLine]) -> html.HtmlElement:
    """Its boxes with their names, and in them filler of the length of each line.

    Tables and lists become plain boxes, since older sites lay out their pages with them.
    """
    root = html.Element("html")
    body, copies = etree.SubElement(root, "body"), dict[Element, Element]()
    depths = {body: 0}
    for line in page:
        parent = body
        for element in reversed(line.path):
            is_shallow = depths[parent] < MAX_DEPTH
            if element not in copies and element.tag not in ("html", "body") and is_shallow:
                tag = element.tag if element.tag in SECTIONING else "div"
                names = {key: element.get(key, "") for key in ("id", "class", "role", "itemprop")}
                names = {key: name for key, name in names.items() if name and name.isprintable()}
                copies[element] = etree.SubElement(parent, tag, names)
                depths[copies[element]] = depths[parent] + 1
            parent = copies.get(element, parent)
        if line.holder is not line.path[0] and line.path[0] in copies:
            leaf = parent  # the line is all that its block holds
        else:
            leaf = etree.SubElement(parent, "div")
        if line.is_prose or line.path[0].tag in ("p", "tr", "li"):
            leaf.tag = "p"
        filler = ", ".join("x" * LETTERS_A_CHARACTER * len(part) for part in line.text.split("，"))
        plain = round(len(filler) * (1 - line.linked))
        leaf.text = f"#{line.number}#{filler[:plain]}"
        if line.linked:
            etree.SubElement(leaf, "a", href="#").text = filler[plain:]
    return root
