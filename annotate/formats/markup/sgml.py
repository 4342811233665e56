"""The SGML of the Chinese Treebank and Gigaword: DOC elements with a HEADLINE and a TEXT."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml.etree import _Element as Element

from annotate.formats.files import Refusal, Source
from annotate.formats.layout.joining import glue
from annotate.formats.left_out import LeftOut
from annotate.formats.markup import blocks
from annotate.formats.record import Record
from annotate.messages import tr
from inference.errors import WenmaiError

DOC = re.compile(r"(?=<DOC[\s>])", re.IGNORECASE)
START = re.compile(r"\s*(?:<[?!][^<>]*>\s*|<\w+>\s*){0,4}<DOC[\s>]", re.IGNORECASE)
MCDTB = re.compile(r"<(?:DISCOURSE|RELATION)[\s/>]")
SGML_TAGS = re.compile(r"<(?:DOCID|DOCNO|HEADLINE|DATELINE|BODY|S|DOC\s+id)\b", re.IGNORECASE)
HTML_NAMES = re.compile(r"(</?)(body|head|title)\b", re.IGNORECASE)  # special to an HTML parser
TAG = re.compile(r"<[^<>]*>")
OUTSIDE = tr("Outside a DOC element")


def is_sgml(text: str) -> bool:
    return bool(START.match(text)) and not MCDTB.search(text)


def is_named_xml(text: str) -> bool:
    """Whether an .xml file is SGML. One with no more than DOC, TEXT and P may be MCDTB's."""
    return is_sgml(text) and bool(SGML_TAGS.search(text))


def read(source: Source) -> Iterator[Record | Refusal]:
    before, *documents = DOC.split(source.text)
    if not documents or MCDTB.search(source.text):
        raise WenmaiError(
            tr("This is not treebank SGML: it needs a DOC element that holds a TEXT element.")
        )
    for number, markup in enumerate(documents, 1):
        place = tr("Document {number}", number=number)
        inside, *after = re.split("</DOC>", markup, maxsplit=1, flags=re.IGNORECASE)
        try:
            fields = _fields(inside, is_closed=bool(after))
        except WenmaiError as error:
            yield Refusal(source.name, error.at(place))
            continue
        outside = TAG.sub("", (before if number == 1 else "") + after[0]).strip()
        left_out = [LeftOut(outside, OUTSIDE)] if outside else []
        record = Record(source, fields, left_out=left_out, is_plain=True)
        yield replace(record, number=str(number), place=place) if len(documents) > 1 else record


def _fields(markup: str, *, is_closed: bool) -> dict[str, str]:
    """TEXT gives the text and HEADLINE the title. Other elements and attributes are metadata."""
    if not is_closed:
        raise WenmaiError(tr("It has no </DOC>, so the file may be cut short."))
    root = blocks.parse(HTML_NAMES.sub(r"\1doc-\2", markup))
    document = next(root.iter("doc"), root)
    fields = {str(key): str(value) for key, value in document.attrib.items()}
    lines: list[str] = []
    waiting = list(reversed(document))
    while waiting:
        element = waiting.pop()
        if element.tag in ("text", "p", "s"):
            lines += _lines(element)
        elif element.tag in ("doc-body", "doc-head", "header") and len(element):
            lines += (element.text or "").splitlines()
            waiting += reversed(element)
        elif text := blocks.text_in(element):
            name = element.tag.removeprefix("doc-")
            name = {"headline": "title", "body": "text"}.get(name, name)
            fields[name] = f"{fields[name]} {text}" if name in fields else text
        lines += (element.tail or "").splitlines()
    text = "\n".join([document.text or "", fields.pop("text", ""), *lines])
    return fields | {"text": text}


def _lines(element: Element) -> list[str]:
    """A P is one paragraph, however many sentences and lines it has."""
    if element.tag != "text":
        pieces = (blocks.collapse(str(piece)) for piece in element.itertext())
        return [glue([piece for piece in pieces if piece])]
    lines = (element.text or "").splitlines()
    for child in element:
        lines += [*_lines(child), *filter(str.strip, (child.tail or "").splitlines())]
    return lines
