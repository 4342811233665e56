"""A .txt file. People save markup under that name too, so its first line decides how it is read."""

import re
from collections.abc import Iterable

from annotate.formats.files import Refusal, Source
from annotate.formats.markup import html, markdown, sgml
from annotate.formats.record import Record
from annotate.formats.text import clean_lines, line_at

MARKDOWN_START = re.compile(r"\s*#{1,3} [^#\n]*\n")


def read(source: Source) -> Iterable[Record | Refusal]:
    if source.is_long and source.options.take == "lines":
        lines = enumerate(source.lines(), 1)
        return (Record(source, {"text": s}, place=line_at(n)) for n, s in lines if clean_lines(s))
    text = source.text
    if source.options.take != "lines" and not source.options.article_per_line:
        if sgml.is_sgml(text):
            return sgml.read(source)
        if html.START.match(text):
            return html.read(source)
        if MARKDOWN_START.match(text):
            return markdown.read(source)
    return [Record(source, {"text": text})]
