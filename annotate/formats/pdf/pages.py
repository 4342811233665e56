"""The characters that pdfminer finds on each page of a PDF, within limits."""

import io
import logging
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTComponent, LTContainer, LTImage, LTPage
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdffont import PDFFont
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import stream_value

from annotate.formats.pdf.lines import Printed, lines_of
from annotate.formats.zips import MB
from annotate.messages import tr
from inference.errors import WenmaiError

MAX_PAGES = 1000
MAX_CHARACTERS_A_PAGE = 50_000
MAX_STREAM_SIZE = 100 * MB  # unpacked; a colour scan of one page can come near it
MAX_DRAWN = 30 * MB  # of drawing instructions
MIN_DRAWING_COST = 1000  # so that many tiny forms count too
UNKNOWN = "\ufffd"
STREAM_START = re.compile(rb"(?<!end)stream\r?\n")

logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it warns of colours and font boxes


@dataclass(frozen=True)
class Page:
    number: int
    width: float
    height: float
    lines: list[Printed]  # in reading order
    slanted: str = ""
    is_picture: bool = False  # an image covers much of it


def read_pages(data: bytes) -> list[Page]:
    if b"%PDF-" not in data[:1024] or b"%%EOF" not in data.rstrip(b"\0")[-4096:]:
        raise WenmaiError(tr("It is not a whole PDF file. Download or save it again."))
    _check_streams(data)
    try:
        return [_page(number, layout) for number, layout in enumerate(_layouts(data), 1)]
    except WenmaiError:
        raise
    except PDFEncryptionError:
        raise WenmaiError(tr("The PDF has a password. Remove it.")) from None
    except Exception as error:  # pdfminer passes on what its parsers and lookups raise
        cause = str(error)[:200] or type(error).__name__
        raise WenmaiError(
            tr("It is not a sound PDF file ({cause}). Open it, and save it again.", cause=cause)
        ) from error


class _Device(PDFPageAggregator):
    drawn = 0
    characters = 0  # on this page

    def handle_undefined_char(self, font: PDFFont, cid: int) -> str:
        return UNKNOWN

    def paint_path(self, *args: Any, **options: Any) -> None:
        """Rules and shapes are not needed."""

    def render_char(self, *args: Any, **options: Any) -> float:
        self.characters += 1
        if self.characters > MAX_CHARACTERS_A_PAGE:
            raise _too_large()
        return super().render_char(*args, **options)


class _Interpreter(PDFPageInterpreter):
    device: _Device

    def execute(self, streams: Sequence[object]) -> None:
        size = sum(len(stream_value(stream).get_data()) for stream in streams)
        self.device.drawn += max(size, MIN_DRAWING_COST)
        if self.device.drawn > MAX_DRAWN:
            raise _too_large()
        super().execute(streams)


def _layouts(data: bytes) -> Iterator[LTPage]:
    pages = list(PDFPage.get_pages(io.BytesIO(data), maxpages=MAX_PAGES + 1))
    if len(pages) > MAX_PAGES:
        raise _too_large()
    if not pages:
        raise ValueError("no pages")
    device = _Device(resources := PDFResourceManager())
    interpreter = _Interpreter(resources, device)
    for page in pages:
        device.characters = 0
        interpreter.process_page(page)
        yield device.get_result()


def _page(number: int, layout: LTPage) -> Page:
    level: list[LTChar] = []
    slanted: list[LTChar] = []
    covered = 0.0
    for part in _parts(layout):
        if isinstance(part, LTChar):
            along, across, *_ = part.matrix
            (level if abs(across) <= abs(along) / 10 else slanted).append(part)
        elif isinstance(part, LTImage):
            covered += part.width * part.height
    return Page(
        number,
        layout.width,
        layout.height,
        lines_of(level),
        slanted="".join(character.get_text() for character in slanted).strip(),
        is_picture=covered > layout.width * layout.height / 3,
    )


def _parts(container: LTContainer[Any]) -> Iterator[LTComponent]:
    for part in container:
        yield from _parts(part) if isinstance(part, LTContainer) else [part]


def _check_streams(data: bytes) -> None:
    """pdfminer inflates a stream whole, however large it turns out to be."""
    starts = [found.end() for found in STREAM_START.finditer(data)]
    total = 0
    for start, end in zip(starts, [*starts[1:], len(data)], strict=False):
        packed = data[start:end]
        try:
            while packed := zlib.decompressobj().decompress(packed, MAX_STREAM_SIZE + 1):
                total += len(packed)  # and again: a stream can be packed twice
                if len(packed) > MAX_STREAM_SIZE or total > 20 * MAX_STREAM_SIZE:
                    raise _too_large()
        except zlib.error:
            continue


def _too_large() -> WenmaiError:
    return WenmaiError(
        tr(
            "This PDF has over {limit:,} pages, or too much is drawn on them. Divide it.",
            limit=MAX_PAGES,
        )
    )
