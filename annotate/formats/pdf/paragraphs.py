"""Rebuilds paragraphs from printed lines, across columns and pages."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from annotate.formats.layout.joining import Line, glue, group_lines, is_cut
from annotate.formats.pdf.lines import Printed
from annotate.formats.pdf.pages import Page

SHORTEST_WRAPPED = 8  # characters


def body_size(pages: Sequence[Page]) -> float:
    """The size of type that most characters have."""
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page.lines:
            sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0) or 1


def rebuild(pages: Sequence[Page]) -> tuple[list[str], bool]:
    """The paragraphs, and whether the first is in larger type than the text."""
    printed = [line for page in pages for line in page.lines]
    size = body_size(pages)
    wraps = [
        (a, b)
        for a, b in pairwise(printed)
        if is_cut(a.text) and len(a.text) >= SHORTEST_WRAPPED and _is_alike(a.size, b.size)
    ]
    if wraps and wraps[0][0] is printed[0] and _may_be_headline(*wraps[0]):
        del wraps[0]
    columns = _Columns(printed, wraps, size, pages[0].width)
    pitch = median([a.y - b.y for a, b in wraps if a.y > b.y] or [2 * size])
    lines = []
    for above, line in zip([printed[0], *printed], printed, strict=False):
        left, right = columns.around(line)
        indent, room = (line.left - left) / line.size, (right - line.right) / line.size - 0.5
        if is_large := line.size > 1.1 * size:  # a heading may be centred, and may wrap too
            indent, room = 0, 0 if line.right - line.left > 0.8 * (right - left) else room
        is_apart = not is_large and above.y - line.y > 1.25 * pitch
        lines.append(Line(line.text, indent, room, is_apart, not _is_alike(above.size, line.size)))
    return [glue(group) for group in group_lines(lines)], printed[0].size > 1.1 * size


class _Columns:
    """A column's left edge is where wrapped lines go on, and its right edge where they stop."""

    def __init__(
        self, lines: list[Printed], wraps: list[tuple[Printed, Printed]], size: float, width: float
    ) -> None:
        self.size, self.width = size, width
        starts = Counter(round(line.left) for _, line in wraps)
        self.lefts = sorted(left for left, count in starts.items() if count >= len(wraps) / 10)
        self.lefts = self.lefts or [round(min(line.left for line in lines))]
        stops = defaultdict(list)
        for line, _ in wraps:
            stops[self._left(line)].append(line.right)
        self.rights = {left: median(rights) for left, rights in stops.items()}

    def around(self, line: Printed) -> tuple[float, float]:
        left = self._left(line)
        return left, self.rights.get(left, max(self.rights.values(), default=self.width - left))

    def _left(self, line: Printed) -> int:
        reached = (left for left in self.lefts if left <= line.left + self.size / 2)
        return max(reached, default=self.lefts[0])


def _may_be_headline(first: Printed, second: Printed) -> bool:
    return "。" not in first.text and first.left < second.left + first.size


def _is_alike(size: float, other: float) -> bool:
    return abs(size - other) <= 0.1 * max(size, other)
