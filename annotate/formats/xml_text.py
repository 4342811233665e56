"""Parses XML that has been decoded already."""

import re
from collections.abc import Callable, Collection

from lxml import etree
from lxml.etree import _Element as Element

from annotate.formats.text import check_parts
from annotate.messages import tr
from inference.errors import WenmaiError

# An editor that changed the encoding left the declaration as it was.
DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*\?>")


def parse_xml(text: str) -> Element:
    if "<!DOCTYPE" in text:
        raise WenmaiError(
            tr("XML with a DTD or entities is not accepted. Remove the <!DOCTYPE> part.")
        )
    check_parts(text.count("<") + text.count("="))
    try:
        return etree.fromstring(DECLARATION.sub("", text).encode())
    except etree.XMLSyntaxError as error:
        line, column = error.position
        raise WenmaiError(
            tr(
                "The XML is broken at line {line}, column {column}. Look there for a tag that is "
                "not closed, or a bare & or <.",
                line=line,
                column=column,
            )
        ) from None


def text_of(element: Element, path: str = ".") -> str:
    return str(element.xpath(f"string({path})"))


def requote_all(root: Element, requote: Callable[[str], str], *, but: Collection[str]) -> None:
    """Mend every text of a document, and every attribute but those named."""
    for element in (*root.itersiblings(preceding=True), *root.iter(), *root.itersiblings()):
        text = element.text and requote(element.text)
        if isinstance(element.tag, str):
            element.text = text
            for name, value in element.items():
                if name not in but:
                    element.set(name, requote(str(value)))
        elif text != element.text:
            element.text = ""  # a comment cannot hold all words
        if element.tail:
            element.tail = requote(element.tail)
