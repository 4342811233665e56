"""A PDF with a text layer: its pages' lines, less headers and page numbers, as paragraphs."""

from collections.abc import Iterator

from annotate.formats.files import Source
from annotate.formats.left_out import LeftOut
from annotate.formats.pdf.margins import without_margins
from annotate.formats.pdf.pages import UNKNOWN, Page, read_pages
from annotate.formats.pdf.paragraphs import rebuild
from annotate.formats.record import Record, whole_file
from inference.errors import Message, WenmaiError

STAMP_LENGTH = 20  # characters: scanner apps write their name on each picture
MAX_UNKNOWN = 0.05  # of the characters
WATERMARK = Message(en="Watermark or slanted text", zh="水印或倾斜的文字")
SCANNED_PAGE = Message(en="Page that is only a picture", zh="只有图片的页面")


def read(source: Source) -> Iterator[Record]:
    pages, left_out = without_margins(read_pages(source.data))
    scans = [page for page in pages if _is_scan(page)]
    if all(_is_scan(page) or not page.lines for page in pages):
        raise WenmaiError(
            "This PDF has no text layer: it is a scan, or its pages are pictures. "
            "Run text recognition (OCR) on it, and import the result.",
            "该 PDF 没有文字层：它是扫描件或图片。请先做文字识别（OCR），再导入识别结果。",
        )
    warnings = _check_legible([line.text for page in pages for line in page.lines])
    if scans:
        numbers = ", ".join(str(page.number) for page in scans)
        left_out.append(LeftOut(numbers, SCANNED_PAGE))
        warnings.append(
            Message(
                en=f"These pages are pictures, and any text in them was not read: {numbers}.",
                zh=f"以下页面是图片，其中的文字未能读取：{numbers}。",
            )
        )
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
            "This PDF's fonts do not say which characters they show. "
            "Run text recognition (OCR) on it, and import the result.",
            "该 PDF 的字体没有字符对照表，无法取出文字。请先做文字识别（OCR），再导入识别结果。",
        )
    if len(lines) > STAMP_LENGTH and sum(len(line) == 1 for line in lines) > len(lines) / 2:
        raise WenmaiError(
            "This PDF's text runs down the page, and only text in rows can be read. "
            "Save it as a text or Word file.",
            "该 PDF 是竖排文字，目前只能读取横排文字。请另存为文本或 Word 文件。",
        )
    warning = Message(
        en=f"Characters that could not be read are shown as �. There are {count}.",
        zh=f"有 {count} 个字符无法识别，显示为 �。",
    )
    return [warning] if count else []
