"""A PDF with a text layer: its pages' lines, less headers and page numbers, as paragraphs."""

from collections.abc import Iterator

from annotate.formats.files import Source
from annotate.formats.left_out import HIDDEN, LeftOut
from annotate.formats.pdf.drawing import UNKNOWN
from annotate.formats.pdf.margins import without_margins
from annotate.formats.pdf.pages import Page, read_pages
from annotate.formats.pdf.paragraphs import rebuild
from annotate.formats.record import Record, whole_file
from annotate.messages import tr
from inference.errors import Message, WenmaiError

STAMP_LENGTH = 20  # characters: scanner apps write their name on each picture
MAX_UNKNOWN = 0.05  # of the characters
WATERMARK = tr("Watermark or slanted text")
LINE_NUMBERS = tr("Line numbers")
SCANNED_PAGE = tr("Page that is only a picture")


def read(source: Source) -> Iterator[Record]:
    pages, left_out = without_margins(read_pages(source.data))
    scans = [page for page in pages if _is_scan(page)]
    hidden = [LeftOut(text, HIDDEN) for page in pages for text in page.hidden]
    if hidden and not any(page.lines for page in pages):
        raise WenmaiError(
            tr("All of this PDF's text is hidden: covered, invisible or off its pages.")
        )
    if all(_is_scan(page) or not page.lines for page in pages):
        raise WenmaiError(
            tr(
                "This PDF has no text layer: it is a scan, or its pages are pictures. Run text "
                "recognition (OCR) on it, and import the result."
            )
        )
    warnings = _check_legible([line.text for page in pages for line in page.lines])
    if scans:
        numbers = ", ".join(str(page.number) for page in scans)
        left_out.append(LeftOut(numbers, SCANNED_PAGE))
        warnings.append(
            tr(
                "These pages are pictures, and any text in them was not read: {numbers}.",
                numbers=numbers,
            )
        )
    left_out += hidden
    numbered = (page.line_numbers for page in pages if page.line_numbers)
    left_out += [LeftOut(" ".join(numbers), LINE_NUMBERS) for numbers in numbered]
    left_out += [LeftOut(page.slanted, WATERMARK) for page in pages if page.slanted]
    paragraphs, has_heading = rebuild(pages)
    heading = paragraphs[0] if has_heading else ""
    yield whole_file(source, paragraphs, left_out, heading=heading, warnings=warnings)


def _is_scan(page: Page) -> bool:
    return page.is_picture and sum(len(line.text) for line in page.lines) <= STAMP_LENGTH


def _check_legible(lines: list[str]) -> list[Message]:
    """Refuse what would come out as nonsense, and warn of a few unknown characters."""
    count = sum(line.count(UNKNOWN) for line in lines)
    if count > MAX_UNKNOWN * sum(map(len, lines)):
        raise WenmaiError(
            tr(
                "This PDF's fonts do not say which characters they show. Run text recognition "
                "(OCR) on it, and import the result."
            )
        )
    if len(lines) > STAMP_LENGTH and sum(len(line) == 1 for line in lines) > len(lines) / 2:
        raise WenmaiError(
            tr(
                "This PDF's text runs down the page, and only text in rows can be read. Save it "
                "as a text or Word file."
            )
        )
    warning = tr(
        "Characters that could not be read are shown as �. There are {count}.", count=count
    )
    return [warning] if count else []
