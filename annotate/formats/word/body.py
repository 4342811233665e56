"""The paragraphs and tables of a document, in order."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from annotate.formats.left_out import DELETED, HIDDEN, LeftOut
from annotate.formats.word.numbering import Numbering
from annotate.formats.word.runs import Runs
from annotate.formats.word.styles import Styles
from annotate.formats.word.xml import MC, W, all_text, find, value
from annotate.messages import tr
from inference.errors import Message, WenmaiError


class Body:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self.left_out: list[LeftOut] = []
        self.opens_with_heading: bool | None = None  # known once a paragraph has text
        self._styles = styles
        self._numbering = numbering
        self._runs = Runs(styles, self.left_out)

    def paragraphs(self, parent: Element) -> Iterator[str]:
        carried: list[str] = []  # from paragraphs whose marks are deleted or hidden
        for block in _blocks(parent, "p", "tbl", "altChunk"):
            if block.tag == f"{W}altChunk":
                raise WenmaiError(
                    tr("Part of its text is an embedded file. Open it in Word, and save it again.")
                )
            if block.tag == f"{W}tbl":
                yield "".join(carried)
                for row in _blocks(block, "tr"):
                    yield from self._row(row)
            else:
                carried.append(self._runs.text(block))
                if self._runs_on(properties := find(block, "pPr")):
                    continue
                yield self._finish("".join(carried), properties)
            carried = []
        yield "".join(carried)

    def _runs_on(self, properties: Element | None) -> bool:
        mark = find(properties, "rPr")
        is_removed = any(find(mark, change) is not None for change in ("del", "moveFrom"))
        return is_removed or self._styles.is_hidden(mark, value(properties, "pStyle"))

    def _finish(self, text: str, properties: Element | None) -> str:
        number = self._numbering.next(properties)
        if not text.strip():
            return ""
        if self.opens_with_heading is None:
            self.opens_with_heading = self._styles.is_heading(value(properties, "pStyle"))
        if not number:
            return text
        text = text.lstrip()
        is_closed = number.endswith(("、", "）", ")")) or (
            number[-1] == "." and not text[0].isascii()
        )
        return number + text if is_closed else f"{number} {text}"

    def _row(self, row: Element) -> Iterator[str]:
        """A row of data is one line. Cells of several paragraphs only lay the text out."""
        if find(row, "trPr/del") is not None:
            self._leave_out(row, DELETED)
            return
        cells = []
        for cell in _blocks(row, "tc"):
            merges = (value(cell, "tcPr/vMerge"), value(cell, "tcPr/hMerge"))
            if any(merge in ("", "continue") for merge in merges):
                self._leave_out(cell, HIDDEN)  # Word shows only the first of merged cells
            else:
                cells.append([text for text in self.paragraphs(cell) if text.strip()])
        texts = [text for cell in cells for text in cell]
        yield from (
            texts if any(len(cell) > 1 for cell in cells) else [" ".join(map(str.strip, texts))]
        )

    def _leave_out(self, element: Element, reason: Message) -> None:
        if text := all_text(element):
            self.left_out.append(LeftOut(text, reason))


def _blocks(parent: Element, *names: str) -> Iterator[Element]:
    """The children of these names, through the content controls and tags around them."""
    for child in parent.iterchildren("*"):
        if child.tag.removeprefix(W) in names:
            yield child
        elif child.tag != f"{MC}Fallback":
            yield from _blocks(child, *names)
