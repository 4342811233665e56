"""The outline that an article's layout shows: headings, numbered items and questions.

It is an input to the network, which learns how far a tree follows it.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from inference.discourse.decoding import links
from inference.discourse.decoding.chart import Indices

LONGEST_HEADING = 40  # characters
# All patterns are matched against text in NFKC and lower case. Treebanks write [ as -lsb-.
CITATIONS = re.compile(r"(\[|-lsb-).{0,12}?(\]|-rsb-)")
COUNT = "[一二三四五六七八九十]{1,3}"
NUMBERING = re.compile(
    rf"#+|\d{{1,2}}(\.\d{{1,2}}){{1,3}}(?![\d%万亿倍])|\(?(\d{{1,2}}|{COUNT}|[a-z])\)"
    rf"|(\d{{1,2}}|{COUNT})[、. ](?!\d)|第(\d+|{COUNT})(部分|[章节条步,、:])|{COUNT}是"
    r"|(方法|部分|步骤) ?\d+|[-•·*—]+"
)
FIGURES = re.compile(rf"\d+|{COUNT}|[a-z]")
KINDS = HEADING, ITEM, QUESTION = range(links.KINDS)
ROLE_SIZE = 14


class Opener(NamedTuple):
    """A paragraph that opens a section. Sections of one style are siblings."""

    kind: int
    style: str


class Outline(NamedTuple):
    openers: list[Opener | None]  # per paragraph
    ends: dict[int, int]  # see `section_ends`
    roles: Tensor  # [paragraphs, ROLE_SIZE]

    def links(self, posts: Indices) -> Indices:
        """The table of `links`, less the likest leaves. `posts` are those between paragraphs."""
        table = np.full((posts[-1] + 1, links.LINKS), links.NONE)
        for opening, closing in sorted(self.ends.items()):  # an inner section after its outer one
            opener, start, end = self.openers[opening], posts[opening], posts[closing]
            assert opener
            table[start, links.SECTION_END + opener.kind] = end
            table[posts[opening + 1], links.BODY_END + opener.kind] = end
            table[start + 1 : end, links.AROUND_START + opener.kind] = start
            table[start + 1 : end, links.AROUND_END + opener.kind] = end
            if table[end, links.WIDEST_START] == links.NONE:
                table[end, links.WIDEST_START] = start
            if table[start, links.SIBLINGS_START] == links.NONE:
                siblings = [opening]
                while closing < len(self.openers) and self.openers[closing] == opener:
                    siblings.append(closing)
                    closing = self.ends[closing]
                table[posts[siblings], links.SIBLINGS_START] = start
                table[posts[siblings], links.SIBLINGS_END] = posts[closing]
        return table


def read_outline(paragraphs: Sequence[str]) -> Outline:
    texts = [CITATIONS.sub("", text).strip() for text in paragraphs]
    openers = find_openers(texts)
    ends = section_ends(openers)
    return Outline(openers, ends, _roles(texts, openers, ends))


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
