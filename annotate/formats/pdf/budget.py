"""Limits the work that a PDF can cause, in proportion to its size.

The unit is a byte of drawing instructions, on which pdfminer spends up to 3 microseconds.
"""

import io
import re
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from pdfminer.cmapdb import CMapParser, FileUnicodeMap
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdffont import PDFFont
from pdfminer.pdfinterp import PDFContentParser, PDFResourceManager
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import (
    LITERALS_ASCII85_DECODE,
    LITERALS_ASCIIHEX_DECODE,
    PDFStream,
    list_value,
    resolve1,
    stream_value,
)
from pdfminer.psparser import LIT

from annotate.formats.zips import MB
from annotate.messages import tr
from inference.errors import WenmaiError

MAX_PAGES = 1000
MAX_CHARACTERS_A_PAGE = 50_000
MAX_STREAM_SIZE = 100 * MB  # unpacked; a colour scan of one page can come near it
MAX_DRAWN = 30 * MB
MAX_TOKEN_SIZE = 2**17  # a string has 32,767 bytes at most, and each takes up to four to write
ALWAYS_ALLOWED = 200_000
ALLOWED_A_BYTE = 50  # of the file
FONT_COST = 200
CODE_COST = 0.25  # of each code that a font gives a character or a width
STREAM_START = re.compile(rb"(?<!end)stream\r?\n")
AS_TEXT = (*LITERALS_ASCII85_DECODE, *LITERALS_ASCIIHEX_DECODE)  # filters that pack nothing


class Budget:
    def __init__(self, file_size: int) -> None:
        self._allowed = ALWAYS_ALLOWED + ALLOWED_A_BYTE * file_size
        self._spent = 0.0

    def spend(self, cost: float) -> None:
        self._spent += cost
        if self._spent > min(self._allowed, MAX_DRAWN):
            raise out_of_proportion() if self._allowed < MAX_DRAWN else too_large()


class Document(PDFDocument):
    def __init__(self, data: bytes, budget: Budget) -> None:
        _check_streams(data)
        self._budget = budget
        self._checked: set[int] = set()
        super().__init__(PDFParser(io.BytesIO(data)))

    def getobj(self, objid: int) -> object:
        found = super().getobj(objid)
        if isinstance(found, PDFStream) and objid not in self._checked:
            self._checked.add(objid)
            packings = sum(name not in AS_TEXT for name, _ in found.get_filters())
            if packings > 1 and found.get("Subtype") is not LIT("Image"):  # those stay packed
                raise out_of_proportion()
            if found.get("Type") is LIT("ObjStm"):
                self._budget.spend(len(found.get_data()))
        return found


class Instructions(PDFContentParser):
    """pdfminer's own takes quadratic time over one long string or inline picture."""

    def fillbuf(self) -> bool:
        if len(getattr(self, "_curtoken", b"")) > MAX_TOKEN_SIZE:
            raise out_of_proportion()
        return super().fillbuf()

    def get_inline_data(self, pos: int, target: bytes = b"EI") -> tuple[int, bytes]:
        """Passes over the picture, whose pixels are not needed."""
        self.seek(pos)
        data = stream_value(self.streams[self.istream - 1]).get_data()
        end = re.compile(re.escape(target) + rb"\s").search(data, pos)
        self.seek(end.end() if end else len(data))
        return pos, b""


class Fonts(PDFResourceManager):
    """pdfminer spells out each range of codes, and one range can hold billions."""

    def __init__(self, budget: Budget) -> None:
        super().__init__()
        self._budget = budget

    def get_font(self, objid: object, spec: Mapping[str, object]) -> PDFFont:
        if objid not in self._cached_fonts and spec.get("Subtype") is not LIT("Type0"):
            self._budget.spend(FONT_COST)
            self._spend_on_widths(list_value(spec.get("W", [])), numbers_a_code=1)
            self._spend_on_widths(list_value(spec.get("W2", [])), numbers_a_code=3)
            if isinstance(characters := resolve1(spec.get("ToUnicode")), PDFStream):
                self._budget.spend(len(data := characters.get_data()))
                CMapParser(_CountedMap(self._budget), io.BytesIO(data)).run()
        return super().get_font(objid, spec)

    def _spend_on_widths(self, widths: Sequence[Any], *, numbers_a_code: int) -> None:
        """They are given as `first [width…]` or as `first last width`."""
        numbers: list[float] = []
        for entry in map(resolve1, widths):
            if isinstance(entry, list):
                self._budget.spend(CODE_COST * len(entry))
                numbers = []
            elif isinstance(entry, int | float):
                numbers.append(entry)
                if len(numbers) == 2 + numbers_a_code:
                    self._budget.spend(CODE_COST * max(1, numbers[1] - numbers[0]))
                    numbers = []


class _CountedMap(FileUnicodeMap):
    def __init__(self, budget: Budget) -> None:
        super().__init__()
        self._budget = budget

    def add_cid2unichr(self, cid: int, code: object) -> None:
        self._budget.spend(CODE_COST)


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
                    raise too_large()
        except zlib.error:
            continue


def too_large() -> WenmaiError:
    return WenmaiError(
        tr(
            "This PDF has over {limit:,} pages, or too much is drawn on them. Divide it.",
            limit=MAX_PAGES,
        )
    )


def out_of_proportion() -> WenmaiError:
    return WenmaiError(
        tr(
            "This PDF unpacks to far more than a document of its size does. Print it to a new "
            "PDF, and import that."
        )
    )
