"""Articles as plain text: perhaps a title, perhaps a dateline, then one paragraph a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from annotate.formats.article import Article
from annotate.formats.names import stem_of

MAX_HEADING_LENGTH = 80
MAX_TITLE_LINES = 3  # a kicker, a headline and a subhead
END_MARKS = ("（完）", "(完)")
DATELINE = re.compile(
    r"[【\[（(]?"
    r"(?:[^。，！？]{0,20}月[^。，！？]{1,5}日\s*(?:[专專]?[电電]|[讯訊]|消息)|本[报報][讯訊])"
    r"[】\]）)]?\s*(?:[（(][^。）)]*[）)]|[记記]者[^。，]*)?"
)
PROSE = re.compile(r"。|[！？!?.…；;：:，,][”’」』\"）)]*$")


class Layout(NamedTuple):
    title: str
    dateline: str
    paragraphs: list[str]


def lay_out(text: str, *, title: str | None = None) -> Layout:
    """Find the parts of an article. Given a `title`, no other line is taken for one."""
    lines = [line for raw in text.splitlines() if (line := raw.strip().strip("\ufeff\u200b"))]
    if len(lines) > 1 and lines[-1] in END_MARKS:
        lines[-2:] = [lines[-2] + lines[-1]]
    if title is not None and len(lines) > 1 and lines[0] == title:
        del lines[0]
    # Short lines above a dateline are the title, even if they end like a question.
    for at, line in enumerate(lines[:-1][: MAX_TITLE_LINES + 1 if title is None else 1]):
        if len(line) > MAX_HEADING_LENGTH or "。" in line:
            break
        if DATELINE.fullmatch(line):
            return Layout(title or " ".join(lines[:at]), line, lines[at + 1 :])
    if title is None and len(lines) > 1 and _is_heading(lines[0]):
        return Layout(lines[0], "", lines[1:])
    return Layout(title or "", "", lines)


def _is_heading(line: str) -> bool:
    return len(line) <= MAX_HEADING_LENGTH and not PROSE.search(line)


def read(name: str, text: str) -> Iterator[Article]:
    title, dateline, paragraphs = lay_out(text)
    yield Article(
        source=name, stem=stem_of(name), title=title, dateline=dateline, paragraphs=paragraphs
    ).checked()
