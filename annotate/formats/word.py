"""A .docx file's text, one paragraph a line."""

from collections.abc import Iterator

import docx
from docx.text.paragraph import Paragraph

from annotate.formats.files import Source
from annotate.formats.office import opened
from annotate.formats.record import Record
from annotate.formats.zips import MB
from inference.errors import WenmaiError

MAX_XML_SIZE = 50 * MB  # it is parsed whole
# python-docx's own text leaves out tables, tracked insertions and the smart tags that Chinese Word
# puts around dates. Text boxes stand outside the running text, and are stored twice.
IN_THE_TEXT = "not(ancestor::w:txbxContent or ancestor::w:del or ancestor::w:moveFrom)"


def read(source: Source) -> Iterator[Record]:
    with opened(source.data, "Word", max_xml_size=MAX_XML_SIZE) as stream:
        document = docx.Document(stream)
        filled = [
            (element, text)
            for element in document.element.body.xpath(f".//w:p[{IN_THE_TEXT}]")
            if (
                text := "".join(run.text for run in element.xpath(f".//w:r[{IN_THE_TEXT}]")).strip()
            )
        ]
        if not filled:
            raise WenmaiError("The file holds no text.", "文件中没有文字。")
        style = Paragraph(filled[0][0], document).style
        has_heading = bool(style and (style.name or "").startswith(("Title", "Heading")))
    yield Record(source, {"text": "\n".join(text for _, text in filled)}, has_heading=has_heading)
