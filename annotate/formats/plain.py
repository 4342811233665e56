"""Articles as plain text: perhaps a title, perhaps a dateline, then one paragraph a line."""

import re
from typing import NamedTuple

from annotate.formats.text import clean_lines

MAX_HEADING_LENGTH = 80
MAX_EXCLAIMED_LENGTH = 40
MAX_TITLE_LINES = 3  # a kicker, a headline and a subhead
END_MARKS = ("（完）", "(完)")
DATELINE = re.compile(
    r"[【\[（(]?"
    r"(?:[^。，！？]{0,20}月[^。，！？]{1,5}日\s*(?:[专專]?[电電]|[讯訊]|消息)|本[报報][讯訊])"
    r"[】\]）)]?\s*(?:[（(][^。）)]*[）)]|[记記]者[^。，]*)?"
)
PROSE = re.compile(r"。|[！？!?.…；;：:，,][”’」』\"）)]*$")
# A headline may ask or exclaim, but a line that reports speech is a paragraph.
EXCLAIMED = re.compile(r"(?!.*[：:，][“「])[^。；]*[！？!?]")


class Layout(NamedTuple):
    title: str
    dateline: str
    paragraphs: list[str]


def lay_out(
    text: str, *, title: str | None = None, first_line_is_title: bool | None = None
) -> Layout:
    """Find the parts of an article. Given a `title`, no title is guessed from the lines."""
    lines = clean_lines(text)
    if len(lines) > 1 and lines[-1] in END_MARKS:
        lines[-2:] = [lines[-2] + lines[-1]]
    if first_line_is_title is False:
        title = title or ""
    elif len(lines) > 1 and (first_line_is_title or lines[0] == title):
        title = lines.pop(0)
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
    if len(line) <= MAX_EXCLAIMED_LENGTH and EXCLAIMED.fullmatch(line):
        return True
    return len(line) <= MAX_HEADING_LENGTH and not PROSE.search(line)
