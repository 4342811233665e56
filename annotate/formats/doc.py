"""A .doc or .docx file, by what it really is. Court sites give out web pages and RTF as .doc."""

import io
import re
from collections.abc import Iterable

import olefile

from annotate.formats import rtf, text_file, word
from annotate.formats.files import Refusal, Source
from annotate.formats.markup import blocks, html
from annotate.formats.record import Record, whole_file
from annotate.formats.text import decode
from annotate.messages import tr
from inference.errors import WenmaiError

ZIP, COMPOUND = b"PK", b"\xd0\xcf\x11\xe0"
MIME = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:mime-version|from|content-type):", re.IGNORECASE)
WORD_XML = re.compile(r"<(?:w:wordDocument|pkg:package)\b")
OLD_FORMAT = tr(
    "It is in one of Word's old formats, which cannot be read. Open it in Word or WPS and save it "
    "as .docx. For many files, run: soffice --convert-to docx *.doc"
)


def read(source: Source) -> Iterable[Record | Refusal]:
    data = source.data
    if rtf.START.match(data):
        return rtf.read(source)
    if MIME.match(data):
        return [_document(source, html.page_in_archive(source))]
    if data.startswith(COMPOUND) and source.suffix == ".doc":
        return [_document(source, _page_in_compound_file(data))]
    if data.startswith(ZIP) or (source.suffix == ".docx" and not _is_page(data)):
        return word.read(source)
    if WORD_XML.search(source.text):
        raise WenmaiError(OLD_FORMAT)
    if html.START.match(source.text) or blocks.TAG.search(source.text):
        return [_document(source, source.text)]
    return text_file.read(source)


def _is_page(data: bytes) -> bool:
    return bool(html.START.match(data[:4096].decode("utf-8-sig", "ignore")))


def _page_in_compound_file(data: bytes) -> str:
    """Some sites put a web page where a binary .doc has its text."""
    try:
        stream = olefile.OleFileIO(io.BytesIO(data)).openstream("WordDocument").read()
    except Exception:  # the library passes on what its parsers and lookups raise
        stream = b""
    if not _is_page(stream):
        raise WenmaiError(OLD_FORMAT)
    return decode(stream.rstrip(b"\0"))[0]


def _document(source: Source, markup: str) -> Record:
    """All of it, as Word shows it: unlike a site's page, it has nothing around its text."""
    page = blocks.render(blocks.parse(markup))
    first = next((line for line in page.shown if line.text.strip()), None)
    has_heading = first is not None and first.block.tag == "h1"
    return whole_file(source, page.lines, page.left_out, has_heading=has_heading)
