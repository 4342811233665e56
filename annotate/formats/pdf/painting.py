"""What is painted on a page, in its order: characters, and the areas under and over them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from pdfminer.layout import LTChar
from pdfminer.utils import Matrix, PathSegment, Point, Rect, apply_matrix_pt, get_bound

Colour = tuple[float, float, float]  # red, green and blue, from 0 to 1

THINNEST = 3  # points; a thinner area is a rule, and hides nothing
BOX_SHARE = 0.93  # of its bounds, which a box with rounded corners fills too
NOWHERE: Rect = (math.inf, math.inf, -math.inf, -math.inf)


class Area(NamedTuple):
    box: Rect
    is_opaque: bool  # nothing shows through anywhere in the box
    colour: Colour | None = None  # if it is known, and the same all over
    is_picture: bool = False


class Glyph(NamedTuple):
    character: LTChar
    inks: Sequence[Colour | None]  # of its fill and its outline, as far as they are painted
    clip: Rect
    areas_before: int
    is_stencil: bool = False  # what is painted next shows in its shape


@dataclass
class Painting:
    width: float
    height: float
    glyphs: list[Glyph] = field(default_factory=list)
    areas: list[Area] = field(default_factory=list)
    corners: int = 0  # of the filled shapes that are no boxes


def as_colour(value: Any, space: str = "") -> Colour | None:
    """None for patterns, and for spaces whose numbers mean nothing by themselves."""
    if space and not space.startswith(("DeviceGray", "DeviceRGB", "DeviceCMYK", "Cal", "ICC")):
        return None
    parts = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(part, int | float) for part in parts):
        return None
    match [min(max(part, 0), 1) for part in parts]:
        case [grey]:
            return grey, grey, grey
        case [red, green, blue]:
            return red, green, blue
        case [cyan, magenta, yellow, black]:
            return (1 - cyan) * (1 - black), (1 - magenta) * (1 - black), (1 - yellow) * (1 - black)
    return None


def is_dark(colour: Colour | None) -> bool:
    return colour is not None and max(colour) < 0.2


def outlines(path: Iterable[PathSegment], matrix: Matrix) -> list[list[Point]]:
    """Each subpath's points on the page. A curve counts as the lines through its control points."""
    found: list[list[Point]] = []
    for operator, *numbers in path:
        if operator == "m" or not found:
            found.append([])
        found[-1] += on_page(numbers, matrix)
    return [points for points in found if len(points) > 1]


def on_page(numbers: Sequence[Any], matrix: Matrix) -> list[Point]:
    pairs = zip(numbers[::2], numbers[1::2], strict=False)
    return [apply_matrix_pt(matrix, pair) for pair in pairs]


def as_boxes(shapes: Sequence[Sequence[Point]]) -> list[Rect] | None:
    """None unless each shape is a box, and none is a hole in the largest, as in a frame."""
    boxes = sorted(map(get_bound, shapes), key=size_of)
    if any(_area(shape) < BOX_SHARE * size_of(get_bound(shape)) for shape in shapes):
        return None
    has_hole = any(size_of(box) and overlap(box, boxes[-1]) == box for box in boxes[:-1])
    return None if has_hole else boxes


def strokes(shapes: Iterable[Sequence[Point]], width: float) -> Iterator[Rect]:
    """What a thick pen covers where it moves along the lines of text."""
    for shape in shapes if width >= THINNEST else ():
        for (x0, y0), (x1, y1) in pairwise(shape):
            if abs(y1 - y0) <= width / 2:
                y, over = (y0 + y1) / 2, max(0, width - abs(x1 - x0)) / 2
                yield min(x0, x1) - over, y - width / 2, max(x0, x1) + over, y + width / 2


def bounds(shapes: Iterable[Iterable[Point]]) -> Rect:
    points = [point for shape in shapes for point in shape]
    return get_bound(points) if points else NOWHERE


def overlap(a: Rect, b: Rect) -> Rect:
    x0, y0, x1, y1 = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
    return (x0, y0, x1, y1) if x0 <= x1 and y0 <= y1 else NOWHERE


def size_of(box: Rect) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def _area(shape: Sequence[Point]) -> float:
    edges = pairwise([*shape, shape[0]])
    return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges)) / 2
