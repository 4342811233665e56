"""The text of each page of a PDF: its lines, and what is slanted or hidden."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from pdfminer.layout import LTChar
from pdfminer.pdfdocument import PDFEncryptionError

from annotate.formats.pdf.drawing import paintings
from annotate.formats.pdf.line_numbers import without_line_numbers
from annotate.formats.pdf.lines import AS_TYPED, Printed, lines_of, rows_of
from annotate.formats.pdf.painting import Painting, size_of
from annotate.formats.pdf.visibility import Visibility, visibilities
from annotate.messages import tr
from inference.errors import WenmaiError

logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it warns of colours and font boxes


@dataclass(frozen=True)
class Page:
    number: int
    width: float
    height: float
    lines: list[Printed]  # in reading order
    slanted: str = ""
    hidden: Sequence[str] = ()
    is_picture: bool = False  # an image covers much of it
    line_numbers: Sequence[str] = ()


def read_pages(data: bytes) -> list[Page]:
    if b"%PDF-" not in data[:1024] or b"%%EOF" not in data.rstrip(b"\0")[-4096:]:
        raise WenmaiError(tr("It is not a whole PDF file. Download or save it again."))
    try:
        pages: list[Page] = []
        for number, painting in enumerate(paintings(data), 1):
            pages.append(_page(number, painting, bool(pages and pages[-1].line_numbers)))
        return pages
    except WenmaiError:
        raise
    except PDFEncryptionError:
        raise WenmaiError(tr("The PDF has a password. Remove it.")) from None
    except Exception as error:  # pdfminer passes on what its parsers and lookups raise
        raise WenmaiError(tr("It is not a sound PDF file. Open it, and save it again.")) from error


def _page(number: int, painting: Painting, follows_numbered: bool) -> Page:
    characters = [glyph.character for glyph in painting.glyphs]
    visibility = dict(zip(characters, visibilities(painting), strict=True))
    unseen = {one for one in characters if visibility[one] is not Visibility.SEEN}
    level = [
        one for one in characters if _is_level(one) and visibility[one] is not Visibility.ABSENT
    ]
    stretches = groupby(characters, unseen.__contains__)
    pictured = sum(size_of(area.box) for area in painting.areas if area.is_picture)
    rows, line_numbers = without_line_numbers(rows_of(level), are_expected=follows_numbered)
    return Page(
        number,
        painting.width,
        painting.height,
        lines_of(rows, unseen),
        slanted=_text(one for one in characters if not _is_level(one) and one not in unseen),
        hidden=[text for is_unseen, stretch in stretches if is_unseen and (text := _text(stretch))],
        is_picture=pictured > painting.width * painting.height / 3,
        line_numbers=line_numbers,
    )


def _is_level(character: LTChar) -> bool:
    along, across, *_ = character.matrix
    return abs(across) <= abs(along) / 10


def _text(characters: Iterable[LTChar]) -> str:
    return "".join(character.get_text() for character in characters).translate(AS_TYPED).strip()
