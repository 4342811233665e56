"""The outline that an article's layout shows: headings, numbered items and questions."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

LONGEST_HEADING = 40  # characters
# All patterns are matched against `encoding.normalise`d text. Treebanks write [ as -lsb-.
CITATIONS = re.compile(r"(\[|-lsb-).{0,12}?(\]|-rsb-)")
COUNT = "[一二三四五六七八九十]{1,3}"
NUMBERING = re.compile(
    rf"#+|\d{{1,2}}(\.\d{{1,2}}){{1,3}}(?![\d%万亿倍])|\(?(\d{{1,2}}|{COUNT}|[a-z])\)"
    rf"|(\d{{1,2}}|{COUNT})[、. ](?!\d)|第(\d+|{COUNT})(部分|[章节条步,、:])|{COUNT}是"
    r"|(方法|部分|步骤) ?\d+|[-•·*—]+"
)
FIGURES = re.compile(rf"\d+|{COUNT}|[a-z]")
KINDS = HEADING, ITEM, QUESTION = range(3)
ROLE_SIZE = 14
SPAN_SIZE = 3 * len(KINDS) + 3
FIT_SIZE = 3 * SPAN_SIZE
# Nearly all of MCDTB's newswire has at most the first number of paragraphs, and no heading.
SHORT, LONG = 13, 17
ENOUGH_HEADINGS = 2


class Opener(NamedTuple):
    """A paragraph that opens a section. Sections of one style are siblings."""

    kind: int
    style: str


class Outline(NamedTuple):
    roles: Tensor  # [size, ROLE_SIZE]
    spans: Tensor  # [size + 1, size + 1, SPAN_SIZE], by fenceposts (see `chart`)
    weight: float  # from 0, for short plain news, to 1, for a text that goes by sections

    def fit(self, posts: Tensor) -> Tensor:
        """[candidates, FIT_SIZE]: how each node and its two sides lie among the sections."""
        i, k, j = posts
        return torch.cat([self.spans[i, j], self.spans[i, k], self.spans[k, j]], dim=1)


def find_outline(paragraphs: Sequence[str]) -> Outline | None:
    """None if the article is short and has no headings. A first line is only its title."""
    texts = [CITATIONS.sub("", text).strip() for text in paragraphs]
    openers = find_openers(texts)
    headings = sum(bool(opener and opener.kind == HEADING) for opener in openers[1:])
    weight = max(0, len(texts) - SHORT) / (LONG - SHORT) + headings / ENOUGH_HEADINGS
    if not weight:
        return None
    ends = section_ends(openers)
    return Outline(_roles(texts, openers, ends), _spans(openers, ends), min(1, weight))


def find_roles(paragraphs: Sequence[str]) -> Tensor:
    """[size, ROLE_SIZE], for a text of any length."""
    texts = [CITATIONS.sub("", text).strip() for text in paragraphs]
    openers = find_openers(texts)
    return _roles(texts, openers, section_ends(openers))


def _spans(openers: Sequence[Opener | None], ends: dict[int, int]) -> Tensor:
    size = len(openers)
    i, j = torch.arange(size + 1)[:, None], torch.arange(size + 1)[None]
    spans = torch.zeros(size + 1, size + 1, SPAN_SIZE)
    for start, end in ends.items():
        opener = openers[start]
        assert opener
        crosses = ((i < start) & (start < j) & (j < end)) | ((start < i) & (i < end) & (end < j))
        spans[crosses, 3 * opener.kind] = 1
        spans[start, end, 3 * opener.kind + 1] = 1  # the section
        spans[start + 1, end, 3 * opener.kind + 2] = 1  # its body
        spans[start + 1 : end, end, -3] = 1  # what is left of it, from any paragraph on
        last = end
        while last < size and openers[last] == opener:
            last = ends[last]
            spans[start, last, -2] = 1  # a run of siblings
        spans[start, last, -1] = last > end  # up to the last of them
    return spans


def _roles(texts: Sequence[str], openers: Sequence[Opener | None], ends: dict[int, int]) -> Tensor:
    size = len(texts)
    shares = [sum(bool(o and o.kind == kind) for o in openers) / size for kind in KINDS]
    roles = [
        [
            *(bool(opener and opener.kind == kind) for kind in KINDS),
            _is_heading(text),
            bool(NUMBERING.match(text)),
            text.endswith(":"),
            text.startswith(("【", "(")) and len(text) < LONGEST_HEADING,  # a dateline
            math.log(ends.get(at, at + 1) - at),
            sum(start < at < end for start, end in ends.items()) / 2,  # how deep it lies
            math.log1p(sum(end == at + 1 for end in ends.values())),
            *(2 * math.sqrt(share) for share in shares),
            math.log(size / 6),
        ]
        for at, (text, opener) in enumerate(zip(texts, openers, strict=True))
    ]
    return torch.tensor(roles)


def find_openers(texts: Sequence[str]) -> list[Opener | None]:
    openers: list[Opener | None] = []
    for at, text in enumerate(texts):
        following = texts[at + 1] if at + 1 < len(texts) else ""
        is_heading = _is_heading(text) and bool(following)
        if number := NUMBERING.match(text):
            style = FIGURES.sub(lambda found: "1" if found[0].isascii() else "一", number[0])
            openers.append(Opener(HEADING if is_heading else ITEM, style))
        elif is_heading and at == 0:
            openers.append(Opener(HEADING, "title"))
        elif is_heading:  # one that stands right above another is of a higher rank
            openers.append(Opener(HEADING, "part" if _is_heading(following) else "section"))
        elif text.endswith("?") and following:
            openers.append(Opener(QUESTION, "?"))
        else:
            openers.append(None)
    return openers


def section_ends(openers: Sequence[Opener | None]) -> dict[int, int]:
    """From the fencepost before each opener to the one after its section.

    A section lasts until its own style comes again, or that of a section around it. A heading also
    ends the items and questions before it.
    """
    ends: dict[int, int] = {}
    around: list[tuple[int, Opener]] = []
    for at, opener in enumerate(openers):
        if not opener:
            continue
        closed = [
            other.style == opener.style
            or (opener.kind == HEADING != other.kind)
            or (opener.style, other.style) == ("part", "section")
            for _, other in around
        ]
        depth = closed.index(True) if any(closed) else len(around)
        ends |= {start: at for start, _ in around[depth:]}
        around[depth:] = [(at, opener)]
    return ends | {start: len(openers) for start, _ in around}


def _is_heading(text: str) -> bool:
    is_short = 0 < len(text) <= LONGEST_HEADING
    return (
        is_short
        and "。" not in text
        and text[-1] not in "!:;,.】"
        and not (text[-1] == "?" and len(text) > 15)
    )
