"""Which of a page's characters a reader sees."""

from enum import Enum, auto

import numpy as np
from pdfminer.utils import Rect

from annotate.formats.pdf.painting import Area, Colour, Glyph, Painting, overlap, size_of

PAPER = Area((0, 0, 0, 0), is_opaque=True, colour=(1, 1, 1))
LEAST_CONTRAST = 0.12
SMALLEST = 1  # points
CORNERS_A_CHARACTER = 4  # at least, where text was turned into shapes


class Visibility(Enum):
    SEEN = auto()
    HIDDEN = auto()  # it still takes room in its line
    ABSENT = auto()  # off the page, clipped away, or too small to see
    IN_PICTURE = auto()  # unpainted over a picture, or under one, as recognised text is
    UNPAINTED = auto()


def visibilities(painting: Painting) -> list[Visibility]:
    """SEEN, HIDDEN or ABSENT, for each glyph.

    Recognised text counts as seen where it outweighs the printed text: that page is a scan.
    """
    stacks = zip(painting.glyphs, _stacks(painting), strict=True)
    found = [_visibility(glyph, *areas) for glyph, areas in stacks]
    recognised = {Visibility.IN_PICTURE}
    if painting.corners >= CORNERS_A_CHARACTER * found.count(Visibility.UNPAINTED):
        recognised.add(Visibility.UNPAINTED)
    is_scan = sum(map(found.count, recognised)) > found.count(Visibility.SEEN)
    verdicts = {
        visibility: Visibility.SEEN if is_scan and visibility in recognised else Visibility.HIDDEN
        for visibility in (Visibility.IN_PICTURE, Visibility.UNPAINTED)
    }
    return [verdicts.get(visibility, visibility) for visibility in found]


def _visibility(glyph: Glyph, under: Area, over: Area | None, top: Area) -> Visibility:
    character = glyph.character
    is_tiny = max(character.width, character.height) < SMALLEST
    if is_tiny or not size_of(overlap(_middle(glyph), glyph.clip)):
        return Visibility.ABSENT
    if over:
        return Visibility.IN_PICTURE if over.is_picture else Visibility.HIDDEN
    if any(_stands_out(ink, under.colour) for ink in glyph.inks):
        return Visibility.SEEN
    if glyph.is_stencil and top is not under:
        return Visibility.SEEN
    if top.is_picture:
        return Visibility.IN_PICTURE
    is_blank = top.colour is None or not _stands_out(top.colour, PAPER.colour)
    return Visibility.UNPAINTED if is_blank and not glyph.inks else Visibility.HIDDEN


def _stacks(painting: Painting) -> list[tuple[Area, Area | None, Area]]:
    """At each glyph: the last area under it, the last opaque one over it, and the top one.

    An area that lets a picture show through is not the top one.
    """
    x0, y0, x1, y1 = np.array([_middle(glyph) for glyph in painting.glyphs]).reshape(-1, 4).T
    x, width = (x0 + x1) / 2, x1 - x0
    before = np.array([glyph.areas_before for glyph in painting.glyphs])
    under, over, top = np.full((3, len(x)), -1)
    areas = [*painting.areas, PAPER]  # so that -1 is the paper
    is_picture = np.array([area.is_picture for area in areas])
    for number, area in enumerate(painting.areas):
        left, bottom, right, upper = area.box
        here = (left <= x) & (x <= right) & (bottom <= y0) & (y1 <= upper)
        if not area.is_picture:
            here &= width <= right - left
        under[here & (number < before)] = number
        if area.is_opaque:
            over[here & (number >= before)] = number
        top[here if area.is_opaque else here & ~is_picture[top]] = number
    return [
        (areas[low], areas[high] if high >= 0 else None, areas[last])
        for low, high, last in zip(under.tolist(), over.tolist(), top.tolist(), strict=True)
    ]


def _middle(glyph: Glyph) -> Rect:
    """The part without which it cannot be read. It is never empty."""
    x0, y0, x1, y1 = glyph.character.bbox
    x, y = (x0 + x1) / 2, (y0 + y1) / 2
    across, up = max(0.25 * (x1 - x0), 0.01), max(0.2 * (y1 - y0), 0.01)
    return x - across, y - up, x + across, y + up


def _stands_out(ink: Colour | None, ground: Colour | None) -> bool:
    if ink is None or ground is None:
        return True
    return any(abs(a - b) > LEAST_CONTRAST for a, b in zip(ink, ground, strict=True))
