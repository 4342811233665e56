"""Tells running headers, footers and page numbers from the text between them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from annotate.formats.layout.joining import PUNCTUATED, ends_sentence
from annotate.formats.layout.wrapping import is_page_number
from annotate.formats.left_out import PAGE_NUMBER, RUNNING_HEAD, LeftOut
from annotate.formats.pdf.lines import Printed
from annotate.formats.pdf.pages import Page
from annotate.formats.pdf.paragraphs import body_size

DEPTH = 3  # lines from the top or bottom
EDGE = 0.075  # of the page's height: the usual margins leave no text there


def without_margins(pages: Sequence[Page]) -> tuple[list[Page], list[LeftOut]]:
    margins = _Margins(pages)
    kept, left_out = [], []
    for page in pages:
        downwards = _downwards(page)
        top = [line for line in downwards if line.y > page.height / 2]
        bottom = downwards[len(top) :][::-1]
        outer = {*margins.outer(page, top), *margins.outer(page, bottom)}
        kept.append(replace(page, lines=[line for line in page.lines if line not in outer]))
        left_out += [
            LeftOut(line.text, PAGE_NUMBER if is_page_number(line.text) else RUNNING_HEAD)
            for line in downwards
            if line in outer
        ]
    return kept, left_out


class _Margins:
    def __init__(self, pages: Sequence[Page]) -> None:
        columns = [_downwards(page) for page in pages]
        self.repeats = Counter(
            key for lines in columns for key in {*map(_key, lines[:DEPTH] + lines[-DEPTH:])}
        )
        self.often = max(2, len(pages) / 3)  # odd and even pages may differ
        self.size = body_size(pages)
        steps = [a.y - b.y for lines in columns for a, b in pairwise(lines) if a.y - b.y > 1]
        self.pitch = min(median(steps or [0]), 2.5 * self.size)

    def outer(self, page: Page, inwards: list[Printed]) -> list[Printed]:
        """The first lines, as far as they look like a header and end at a gap or a page number."""
        count = 0
        for at, line in enumerate(inwards[:DEPTH]):
            is_small = line.size < 0.95 * self.size
            is_at_edge = min(line.y, page.height - line.y) < EDGE * page.height
            is_repeated = self.repeats[_key(line)] >= self.often
            is_apart = at + 1 == len(inwards) or abs(inwards[at + 1].y - line.y) > 1.3 * self.pitch
            is_prose = bool(PUNCTUATED.search(line.text)) or ends_sentence(line.text)
            if is_page_number(line.text) or (is_repeated and (is_small or is_at_edge)):
                count = at + 1
            elif is_prose or not (is_repeated or (is_small and is_at_edge)):
                break
            elif is_apart:
                count = at + 1
        return inwards[:count]


def _downwards(page: Page) -> list[Printed]:
    return sorted(page.lines, key=lambda line: -line.y)


def _key(line: Printed) -> tuple[str, int]:
    """The same on every page for a header, even if it holds the page's number."""
    return re.sub(r"[\d\s]+", "", line.text), round(line.y / 4)
