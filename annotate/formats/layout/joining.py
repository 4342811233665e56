"""Decides which lines of a wrapped text go on with a paragraph, and which start one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from annotate.formats.plain import DATELINE

CLOSERS = "”’」』）)》】"
NOTE = r"\s?[（(\[][^（）()\[\]]{1,12}[）)\]]"  # such as （完） or [1]
SENTENCE_END = re.compile(rf"(?:[。！？!?…]|[a-z\u4e00-\u9fff][.．])[{CLOSERS}\"]*(?:{NOTE})*$")
PAUSES = ("：", "；", ":", ";", "∶")
PUNCTUATED = re.compile("[，。、；]|[\u4e00-\u9fff],")
NEVER_FIRST = tuple("，。、；：！？" + CLOSERS)
FIRST_WORD = re.compile(rf"[“‘「（(《]*(?:[!-~]{{1,20}}|.)[，。、；：！？{CLOSERS}]{{0,3}}")
NUMBERED = re.compile(r"[（(]?[一二三四五六七八九十\d]{1,3}(?:[、）)]|[.．](?!\d))|[㈠-㈩①-⑳]")
HEADS_A_TEXT = re.compile(
    rf"\w{{1,3}}[社网]\w{{0,12}}月\w{{1,3}}日[电電]|本[报報][讯訊]|{NUMBERED.pattern}"
)
RAGGED = 1 / 3  # of its own width: how far short of the margin a wrapped line may stop


@dataclass(frozen=True)
class Line:
    """Lengths are in Chinese characters."""

    text: str
    indent: float  # from where wrapped lines begin
    room: float  # how much more would have fitted on it
    is_apart: bool = False  # there is more space above it than between wrapped lines
    is_first: bool = False  # it starts a paragraph for certain

    @property
    def is_indented(self) -> bool:
        return abs(self.indent) >= 0.9


def ends_sentence(text: str) -> bool:
    return bool(SENTENCE_END.search(text[-40:]))


def is_unfinished(text: str) -> bool:
    is_pause = text.endswith(PAUSES) and not text[-2:-1].isdigit()  # 17:30 is no pause
    return not is_pause and not ends_sentence(text)


def is_cut(text: str) -> bool:
    """Whether it is prose that stops short, unlike a heading or a signature."""
    return is_unfinished(text) and bool(PUNCTUATED.search(text))


def width_of(text: str) -> float:
    """Latin letters and digits are half as wide as Chinese characters."""
    return len(text) - len(text.encode("ascii", "ignore")) / 2


def glue(pieces: Sequence[str]) -> str:
    """One paragraph from its lines. Only Latin words need a space between them."""
    spaced = (
        f" {b}" if _is_latin(a[-1], ",.;:") and _is_latin(b[0]) else b for a, b in pairwise(pieces)
    )
    return "".join([*pieces[:1], *spaced])


def _is_latin(character: str, others: str = "") -> bool:
    return character in others or (character.isascii() and character.isalpha())


def group_lines(lines: Sequence[Line]) -> list[list[str]]:
    """The lines of each paragraph."""
    habits = _ParagraphStyle.of(lines)
    paragraphs: list[list[str]] = []
    is_prose = False
    for at, line in enumerate(lines):
        if not at or not _goes_on(lines[at - 1], line, habits, is_prose=is_prose):
            paragraphs.append([])
            is_prose = False
        paragraphs[-1].append(line.text)
        may_be_headline = not at and not line.is_indented and "。" not in line.text
        is_prose = is_prose or (bool(PUNCTUATED.search(line.text)) and not may_be_headline)
    return paragraphs


@dataclass(frozen=True)
class _ParagraphStyle:
    """How a text shows its paragraphs, learnt from the places that leave no doubt."""

    hangs: bool  # wrapped lines are indented too, so an indent says nothing
    marks_starts: bool  # a paragraph starts with an indent, or with space above it

    @classmethod
    def of(cls, lines: Sequence[Line]) -> "_ParagraphStyle":
        pairs = list(pairwise(lines))
        wrapped = [b.is_indented for a, b in pairs if _is_full(a, b) and is_cut(a.text)]
        hangs = sum(wrapped) >= max(2, len(wrapped) / 10)
        starts = [
            b.is_apart or (b.is_indented and not hangs)
            for a, b in pairs
            if ends_sentence(a.text) and not _is_nearly_full(a, b) and PUNCTUATED.search(b.text)
        ]
        if not starts:
            return cls(hangs, any(line.is_indented and is_cut(line.text) for line in lines))
        return cls(hangs, sum(starts) >= len(starts) / 2)


def _is_full(line: Line, following: Line) -> bool:
    word = FIRST_WORD.match(following.text)
    return line.room < len(word[0] if word else "")


def _is_nearly_full(line: Line, following: Line) -> bool:
    return _is_full(line, following) or line.room < RAGGED * width_of(line.text)


def _goes_on(line: Line, following: Line, habits: _ParagraphStyle, *, is_prose: bool) -> bool:
    is_full = _is_full(line, following)
    # Taiwan's judgments indent the wrapped lines of a numbered paragraph, and of no other.
    may_hang = following.indent == line.indent or NUMBERED.match(line.text)
    hangs = habits.hangs or (may_hang and is_full and is_cut(line.text))
    if following.is_first or (following.is_indented and not hangs):
        return False
    is_nearly_full = _is_nearly_full(line, following)
    if is_full and following.text.startswith(NEVER_FIRST):
        return True
    if is_unfinished(line.text):
        if DATELINE.fullmatch(line.text):
            return False
        if following.is_apart:  # a page break, too, can leave space in the middle of a sentence
            return is_full and is_prose and (line.text[-1].isalnum() or line.text[-1] in "，、")
        if is_prose or 1 < line.indent < 3:  # the usual indent is two characters
            return is_nearly_full
        return is_full and not HEADS_A_TEXT.match(following.text)  # or else it is a heading
    if following.is_apart or NUMBERED.match(following.text):
        return False
    if not is_full:
        return is_nearly_full and habits.marks_starts and bool(PUNCTUATED.search(following.text))
    # A sentence ends at the margin. Without indents, nothing shows if its paragraph does too.
    is_in_quotation = line.text.rfind("“") > line.text.rfind("”")
    return habits.marks_starts or is_in_quotation or line.text.endswith(PAUSES)
