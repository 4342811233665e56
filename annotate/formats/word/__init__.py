"""A .docx file's text as Word shows it with all changes accepted (ECMA-376, part 1)."""

from collections.abc import Iterator

import docx
from docx.document import Document
from docx.oxml import parse_xml
from lxml.etree import _Element as Element

from annotate.formats.files import Source
from annotate.formats.layout import soft_breaks
from annotate.formats.left_out import COMMENT, NOTE, RUNNING_HEAD, LeftOut
from annotate.formats.office import opened
from annotate.formats.record import Record, whole_file
from annotate.formats.word.body import Body
from annotate.formats.word.numbering import Numbering
from annotate.formats.word.strict import as_transitional
from annotate.formats.word.styles import Styles
from annotate.formats.word.xml import W, all_text
from annotate.formats.zips import MB

MAX_XML_SIZE = 50 * MB  # it is parsed whole
SIDE_PARTS = {
    "header": RUNNING_HEAD,
    "footer": RUNNING_HEAD,
    "footnotes": NOTE,
    "endnotes": NOTE,
    "comments": COMMENT,
}


def read(source: Source) -> Iterator[Record]:
    with opened(source.data, "Word", max_xml_size=MAX_XML_SIZE) as stream:
        document = docx.Document(as_transitional(stream))
        styles = Styles(next(_parts(document, "styles"), None))
        body = Body(styles, Numbering(next(_parts(document, "numbering"), None), styles))
        lines = soft_breaks.resolve(body.paragraphs(document.element.body))
        left_out = body.left_out + [
            LeftOut(text, reason)
            for name, reason in SIDE_PARTS.items()
            for part in _parts(document, name)
            for paragraph in part.iter(f"{W}p")
            if (text := all_text(paragraph))
        ]
    yield whole_file(source, lines, left_out, has_heading=bool(body.opens_with_heading))


def _parts(document: Document, name: str) -> Iterator[Element]:
    for link in document.part.rels.values():
        if link.reltype.endswith(f"/{name}") and not link.is_external:
            yield parse_xml(link.target_part.blob)
