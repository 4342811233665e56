"""A web page's headline, told from the name of its site and from its breadcrumbs."""

import re
from collections.abc import Sequence

from lxml.etree import _Element as Element

from annotate.formats.layout.credits import is_header
from annotate.formats.layout.joining import NUMBERED
from annotate.formats.markup.blocks import select, text_in
from annotate.formats.markup.body import NEAR, Body
from annotate.formats.markup.page_lines import PageLine, letters
from annotate.formats.plain import MAX_HEADING_LENGTH

STATED = "//meta[@property='og:title' or @name='ArticleTitle']"  # the second is the government's
SEPARATOR = re.compile(r"[_|｜]|\s[-–—]+\s|--+|(?<![\da-zA-Z])-|-(?![\da-zA-Z])")
NOT_A_HEADLINE = re.compile(
    r"[^\s，：]{0,12}(?:[网網]站?|[门門][户戶]|[频頻]道|政府|[日晚时時早][报報]|新[闻聞](?:中心)?|[详詳]情页?|首[页頁]|平台)"
    r"|\w{0,4}(?:[动動][态態]|要[闻聞]|[资資][讯訊])|通知公告|untitled.*|document|[无無][标標][题題].*",
    re.IGNORECASE,
)
TITLE_CLASS = re.compile(r"(?<!sub)(?<!sub[-_])(?:tit|headline|biaoti|\bbt\b)", re.IGNORECASE)


def stated_titles(root: Element) -> list[str]:
    """What its head calls it, less the names of the site and the section. The likeliest first."""
    wholes = [meta.get("content", "") for meta in select(root, STATED)[:2]]
    wholes += map(text_in, select(root, "(//title[not(ancestor::svg)])[1]"))
    titles = []
    for whole in wholes:
        parts = [part.strip() for part in SEPARATOR.split(whole[: 5 * MAX_HEADING_LENGTH])]
        if parts := [part for part in parts if letters(part) and not _is_site(part)]:
            longest = parts.index(max(parts, key=len))
            # A headline may hold a separator itself.
            titles += [parts[longest], *(" ".join(parts[:n]) for n in range(longest + 1, 5))]
    return titles


def find_headline(
    page: Sequence[PageLine], body: Body, titles: Sequence[str]
) -> tuple[str, list[int]]:
    """Its text, and the lines that show it."""
    above = [
        line
        for line in page[: body.first_prose + 1]
        if len(line.text) <= 2 * MAX_HEADING_LENGTH and not line.is_furniture
        if line.number < body.first_prose or (line.is_heading and "。" not in line.text)
    ]
    ranked = [(rank, -line.number) for line in above if (rank := _rank(line, body, titles))]
    if not ranked:
        opens_with_prose = body.numbers and body.numbers[0] == body.first_prose
        return titles[0] if titles and opens_with_prose else "", []
    best = page[-min(ranked)[1]]
    lines = [one for one in above if one is best or (best.is_heading and one.path is best.path)]
    return " ".join(line.text for line in lines), [line.number for line in lines]


def _rank(line: PageLine, body: Body, titles: Sequence[str]) -> int | None:
    """1 is the surest sign of a headline."""
    tag, is_near = line.path[0].tag, body.numbers and line.number >= body.numbers[0] - NEAR
    if line.is_stated_title and (line.is_heading or not line.is_link):
        return 1 if tag == "h1" else 2 if is_near else 4
    if line.is_link or is_header(line.text):
        return None
    if tag == "h1":
        return 3 if not _is_site(line.text) else 8 if is_near and not titles else None
    if not is_near or _is_site(line.text) or "。" in line.text or NUMBERED.match(line.text):
        return None
    if titles and len(words := letters(line.text)) > 5 and words in letters(titles[-1]):
        return 5
    names = (one.get(key, "") for one in line.path[:2] for key in ("class", "id"))
    if line.is_heading or TITLE_CLASS.search(" ".join(names)):
        return 6
    is_apart = line.number < body.numbers[0]
    return 7 if is_apart and not titles and len(letters(line.text)) > 5 else None


def _is_site(text: str) -> bool:
    return bool(NOT_A_HEADLINE.fullmatch(text))
