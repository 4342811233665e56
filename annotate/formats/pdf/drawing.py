"""Follows a page's drawing instructions, with the parts of ISO 32000-1 that pdfminer passes over:
clipping, transparency, layers that are switched off, and the colours that a form inherits."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pdfminer.converter import PDFLayoutAnalyzer
from pdfminer.layout import LTChar
from pdfminer.pdffont import PDFFont
from pdfminer.pdfinterp import PDFGraphicState, PDFPageInterpreter, PDFTextState
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import PDFStream, dict_value, list_value, num_value, resolve1, stream_value
from pdfminer.psexceptions import PSEOF
from pdfminer.psparser import LIT, PSKeyword, keyword_name, literal_name
from pdfminer.utils import Matrix, PathSegment, Rect, apply_matrix_rect, mult_matrix

from annotate.formats.pdf import budget as limits
from annotate.formats.pdf.markups import OPAQUE, covers
from annotate.formats.pdf.painting import (
    NOWHERE,
    THINNEST,
    Area,
    Colour,
    Glyph,
    Painting,
    as_boxes,
    as_colour,
    bounds,
    is_dark,
    outlines,
    overlap,
    size_of,
    strokes,
)

UNKNOWN = "\ufffd"
CLEAR = 0.02  # an opacity at which nothing is seen
FILLING_MODES, STROKING_MODES, STENCIL_MODE = (0, 2, 4, 6), (1, 2, 5, 6), 7
FORM_COST, CHARACTER_COST = 50, 3
IN_NAMES = str.maketrans({"*": "_a", '"': "_w", "'": "_q"})  # of pdfminer's methods


def paintings(data: bytes) -> Iterator[Painting]:
    budget = limits.Budget(len(data))
    document = limits.Document(data, budget)
    pages = []
    for page in PDFPage.create_pages(document):
        pages.append(page)
        if len(pages) > limits.MAX_PAGES:
            raise limits.too_large()
    if not pages:
        raise ValueError("no pages")
    device = _Device(budget, _layers_off(document.catalog))
    interpreter = _Interpreter(device.rsrcmgr, device)
    for page in pages:
        interpreter.process_page(page)
        yield device.painting


def _layers_off(catalog: dict[str, Any]) -> set[int]:
    layers = dict_value(catalog.get("OCProperties"))
    default = dict_value(layers.get("D"))
    if resolve1(default.get("BaseState")) is LIT("OFF"):
        return _numbers(layers.get("OCGs")) - _numbers(default.get("ON"))
    return _numbers(default.get("OFF"))


def _numbers(references: object) -> set[int]:
    return {one.objid for one in list_value(references) if hasattr(one, "objid")}


@dataclass(frozen=True)
class _State:
    """What `q` saves, beside pdfminer's own."""

    clip: Rect
    is_masked: bool = False  # paint reaches only a part of `clip`
    has_soft_mask: bool = False
    blend: str = "Normal"
    fill_opacity: float = 1
    stroke_opacity: float = 1
    group_opacity: float = 1


class _Device(PDFLayoutAnalyzer):
    def __init__(self, budget: limits.Budget, layers_off: set[int]) -> None:
        super().__init__(limits.Fonts(budget))
        self.budget, self.layers_off = budget, layers_off

    def begin_page(self, page: PDFPage, ctm: Matrix) -> None:
        super().begin_page(page, ctm)
        self.painting = Painting(self.cur_item.width, self.cur_item.height)
        shown = overlap(self.cur_item.bbox, apply_matrix_rect(ctm, page.cropbox))
        self.state = _State(shown if size_of(shown) else self.cur_item.bbox)
        self.off_depth = 0  # of the marked content that lies in a layer that is off
        self._covers = list(covers(page.annots, ctm, self.budget))

    def end_page(self, page: PDFPage) -> None:
        self.painting.areas += self._covers
        self.budget.spend(len(self.painting.areas) * (5 + len(self.painting.glyphs) / 500))

    def handle_undefined_char(self, font: PDFFont, cid: int) -> str:
        return UNKNOWN

    def render_string(self, textstate: PDFTextState, *args: Any) -> None:
        paint: PDFGraphicState = args[-1]
        self._inks, self._is_stencil = [], textstate.render == STENCIL_MODE
        if textstate.render in FILLING_MODES and self._shows(self.state.fill_opacity):
            self._inks.append(as_colour(paint.ncolor, paint.ncs.name))
        if textstate.render in STROKING_MODES and self._shows(self.state.stroke_opacity):
            self._inks.append(as_colour(paint.scolor, paint.scs.name))
        if self.state.blend in ("Difference", "Exclusion"):
            self._inks = [None for _ in self._inks]
        if textstate.render > 3:
            self.state = replace(self.state, is_masked=True)
        super().render_string(textstate, *args)

    def render_char(self, *args: Any, **options: Any) -> float:
        self.budget.spend(CHARACTER_COST)
        if len(self.painting.glyphs) >= limits.MAX_CHARACTERS_A_PAGE:
            raise limits.too_large()
        advance = super().render_char(*args, **options)
        character = self.cur_item._objs.pop()
        assert isinstance(character, LTChar)
        clip, before = NOWHERE if self.off_depth else self.state.clip, len(self.painting.areas)
        self.painting.glyphs.append(Glyph(character, self._inks, clip, before, self._is_stencil))
        return advance

    def paint_path(
        self,
        gstate: PDFGraphicState,
        stroke: bool,
        fill: bool,
        evenodd: bool,
        path: Sequence[PathSegment],
    ) -> None:
        stroke = stroke and gstate.linewidth >= THINNEST
        shapes = outlines(path, self.ctm) if fill or stroke else []
        if fill:
            colour = as_colour(gstate.ncolor, gstate.ncs.name)
            boxes = as_boxes(shapes)
            is_solid = boxes is not None and gstate.ncs.name != "Pattern"
            self.painting.corners += 0 if boxes else sum(map(len, shapes))
            for box in boxes or [bounds(shapes)]:
                self.paint(box, self.state.fill_opacity, colour, is_solid=is_solid)
        if stroke:
            colour = as_colour(gstate.scolor, gstate.scs.name)
            is_solid = not (gstate.dash and gstate.dash[0]) and gstate.scs.name != "Pattern"
            for box in strokes(shapes, gstate.linewidth):
                self.paint(box, self.state.stroke_opacity, colour, is_solid=is_solid)

    def render_image(self, name: str, stream: PDFStream) -> None:
        is_solid = not any(resolve1(stream.get(key)) for key in ("ImageMask", "IM"))
        is_solid &= "Mask" not in stream and "SMask" not in stream
        self.paint(self.cur_item.bbox, self.state.fill_opacity, is_solid=is_solid, is_picture=True)

    def paint(
        self,
        box: Rect,
        opacity: float,
        colour: Colour | None = None,
        *,
        is_solid: bool,
        is_picture: bool = False,
    ) -> None:
        state = self.state
        x0, y0, x1, y1 = box = overlap(box, state.clip)
        if self.off_depth or not self._shows(opacity):
            return
        if not is_picture and min(x1 - x0, y1 - y0) < THINNEST:
            return
        replaces = state.blend in ("Normal", "Compatible") or (
            state.blend in ("Multiply", "Darken") and is_dark(colour)
        )
        is_whole = is_solid and not (state.is_masked or state.has_soft_mask)
        is_opaque = is_whole and replaces and opacity * state.group_opacity >= OPAQUE
        self.painting.areas.append(Area(box, is_opaque, colour if is_opaque else None, is_picture))

    def _shows(self, opacity: float) -> bool:
        return opacity * self.state.group_opacity > CLEAR


class _Interpreter(PDFPageInterpreter):
    device: _Device
    _caller: "_Interpreter | None" = None

    def dup(self) -> "_Interpreter":
        inner = _Interpreter(self.rsrcmgr, self.device)
        inner._caller = self
        return inner

    def init_resources(self, resources: dict[object, object]) -> None:
        entries = sum(len(dict_value(group)) for group in dict_value(resources).values())
        self.device.budget.spend(FORM_COST + entries)
        super().init_resources(resources)

    def init_state(self, ctm: Matrix) -> None:
        super().init_state(ctm)
        self._saved: list[_State] = []
        if self._caller:
            _, self.textstate, self.graphicstate = self._caller.get_current_state()

    def execute(self, streams: Sequence[object]) -> None:
        """As pdfminer's own, which takes no other parser. A form that draws itself is left."""
        drawn = [stream_value(stream) for stream in streams]
        for stream in drawn:
            self.device.budget.spend(1 + len(stream.get_data()))
        drawn = [stream for stream in drawn if stream.objid not in self.parent_stream_ids]
        self.stream_ids = {stream.objid for stream in drawn if stream.objid}
        with suppress(PSEOF):
            parser = limits.Instructions(drawn)
            while True:
                _, token = parser.nextobject()
                if not isinstance(token, PSKeyword):
                    self.push(token)
                elif step := getattr(self, f"do_{keyword_name(token).translate(IN_NAMES)}", None):
                    self._take(step)

    def _take(self, step: Callable[..., None]) -> None:
        wanted = step.__code__.co_argcount - 1
        if len(operands := self.pop(wanted)) == wanted:
            step(*operands)

    def pop(self, n: int) -> list[Any]:
        """pdfminer's own copies the whole stack."""
        return [self.argstack.pop() for _ in range(min(n, len(self.argstack)))][::-1]

    def do_q(self) -> None:
        super().do_q()
        self._saved.append(self.device.state)

    def do_Q(self) -> None:
        super().do_Q()
        if self._saved:
            self.device.state = self._saved.pop()

    def do_gs(self, name: Any) -> None:
        given, state = dict_value(self._resource("ExtGState", name)), self.device.state
        blend = resolve1(given.get("BM", state.blend))
        mask = resolve1(given.get("SMask"))
        self.device.state = replace(
            state,
            fill_opacity=num_value(given.get("ca", state.fill_opacity)),
            stroke_opacity=num_value(given.get("CA", state.stroke_opacity)),
            blend=literal_name(blend[0] if blend and isinstance(blend, list) else blend),
            has_soft_mask=state.has_soft_mask if mask is None else mask is not LIT("None"),
        )

    def do_W(self) -> None:
        self.device.budget.spend(len(self.curpath))
        if shapes := outlines(self.curpath, self.ctm):
            self._clip(bounds(shapes), is_box=len(as_boxes(shapes) or ()) == 1)

    do_W_a = do_W

    def do_F(self) -> None:
        self.do_f()

    def do_sh(self, name: object) -> None:
        self.device.paint(self.device.state.clip, self.device.state.fill_opacity, is_solid=False)

    def do_BMC(self, tag: Any) -> None:
        self.device.off_depth += bool(self.device.off_depth)

    def do_BDC(self, tag: Any, props: Any) -> None:
        is_off = tag is LIT("OC") and self._is_off(self._resource("Properties", props))
        self.device.off_depth += bool(self.device.off_depth or is_off)

    def do_EMC(self) -> None:
        self.device.off_depth -= bool(self.device.off_depth)

    def do_Do(self, xobjid_arg: Any) -> None:
        drawn = stream_value(self.xobjmap.get(literal_name(xobjid_arg)))
        state, off_depth = self.device.state, self.device.off_depth
        self.device.off_depth += self._is_off(drawn.get("OC"))
        if "Group" in drawn:  # it is painted by itself, and then laid on the page
            self.device.state = replace(
                state,
                is_masked=state.is_masked or state.has_soft_mask or state.blend != "Normal",
                fill_opacity=1,
                stroke_opacity=1,
                group_opacity=state.group_opacity * state.fill_opacity,
            )
        if drawn.get("Subtype") is LIT("Form") and "BBox" in drawn:
            x0, y0, x1, y1 = map(num_value, list_value(drawn["BBox"]))
            a, b, c, d, e, f = map(num_value, list_value(drawn.get("Matrix", (1, 0, 0, 1, 0, 0))))
            matrix = mult_matrix((a, b, c, d, e, f), self.ctm)
            self._clip(apply_matrix_rect(matrix, (x0, y0, x1, y1)), is_box=True)
        super().do_Do(xobjid_arg)
        self.device.state, self.device.off_depth = state, off_depth
        self.device.set_ctm(self.ctm)

    def _clip(self, box: Rect, *, is_box: bool) -> None:
        state = self.device.state
        is_masked = state.is_masked or not is_box
        self.device.state = replace(state, clip=overlap(state.clip, box), is_masked=is_masked)

    def _resource(self, group: str, name: object) -> object:
        return dict_value(dict_value(self.resources).get(group)).get(literal_name(name))

    def _is_off(self, layer: object) -> bool:
        """It is a layer, or a dictionary that names several, of which any one shows it."""
        members = dict_value(layer).get("OCGs", layer)
        numbers = _numbers(members if isinstance(resolve1(members), list) else [members])
        return bool(numbers) and numbers <= self.device.layers_off
