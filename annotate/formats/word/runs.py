"""The text inside one paragraph."""

import re
from collections.abc import Iterator

from lxml.etree import _Element as Element

from annotate.formats.layout.soft_breaks import SOFT_BREAK
from annotate.formats.left_out import DELETED, HIDDEN, PRONUNCIATION, TEXT_BOX, LeftOut
from annotate.formats.word.equations import linear
from annotate.formats.word.styles import Styles
from annotate.formats.word.xml import MC, M, W, all_text, find, value
from annotate.messages import tr
from inference.errors import Message

SYMBOL = tr("Character of a symbol font")
CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-", "br": SOFT_BREAK, "cr": SOFT_BREAK}
ASIDES = {"del": DELETED, "rt": PRONUNCIATION, "txbxContent": TEXT_BOX}
# Word and WPS also store a pinyin guide, or a circled character, as a field with no result:
# EQ \* jc2 \o\ad(\s\up 9(jiǎn),枧) and EQ \o\ac(○,1)
OVERSTRUCK = re.compile(
    r"\\o(?:\\a[cdlr])?\s*\((?:\\s\\(?:up|do)\s*\d+\(([^()]*)\)|[^(),]*)[,;]([^()]*)\)"
)


class Runs:
    """One for a document, since a field can go on through several paragraphs."""

    def __init__(self, styles: Styles, left_out: list[LeftOut]) -> None:
        self._styles = styles
        self._left_out = left_out
        self._style: str | None = None
        self._codes: list[list[str] | None] = []  # of the open fields; None once in the result

    def text(self, paragraph: Element) -> str:
        self._style = value(paragraph, "pPr/pStyle")
        return "".join(self._inside(paragraph))

    def _inside(self, parent: Element) -> Iterator[str]:
        for element in parent.iterchildren("*"):
            name = element.tag.removeprefix(W)
            if name in ("t", "instrText"):
                if self._codes and (code := self._codes[-1]) is not None:
                    code.append(element.text or "")
                elif name == "t":
                    yield (element.text or "").replace("\n", " ")
            elif name in CHARACTERS:
                yield "" if element.get(f"{W}type") in ("page", "column") else CHARACTERS[name]
            elif name in ASIDES:
                self._leave_out(all_text(element), ASIDES[name])
            elif name == "r" and self._styles.is_hidden(find(element, "rPr"), self._style):
                self._leave_out("".join(self._inside(element)), HIDDEN)
            elif name == "fldChar":
                yield self._field(element.get(f"{W}fldCharType"))
            elif name == "fldSimple" and not all_text(element):
                yield self._overstruck(element.get(f"{W}instr", ""))
            elif name == "sym":
                yield self._symbol(element)
            elif name in (f"{M}oMath", f"{M}oMathPara"):
                yield linear(element)
            elif name == f"{MC}AlternateContent":  # the same thing, for newer and older programs
                for choice in list(element)[:1]:
                    yield from self._inside(choice)
            elif name not in ("pPr", "rPr", "moveFrom"):  # moved text is read where it went
                yield from self._inside(element)

    def _field(self, step: str | None) -> str:
        """A field's code is no text, but its result is."""
        if step == "begin":
            self._codes.append([])
        elif self._codes:
            code = self._codes.pop()
            if step == "separate":
                self._codes.append(None)
            return self._overstruck("".join(code or []))
        return ""

    def _overstruck(self, code: str) -> str:
        if not code.lstrip().upper().startswith("EQ") or not (found := OVERSTRUCK.search(code)):
            return ""
        self._leave_out(found[1] or "", PRONUNCIATION)
        return found[2]

    def _symbol(self, element: Element) -> str:
        """From F000 up, the code means something only in its font."""
        code = int(element.get(f"{W}char", "F000"), 16)
        if 0x20 <= code < 0xD800:
            return chr(code)
        self._leave_out(f"{element.get(f'{W}font', '')} {code:X}", SYMBOL)
        return ""

    def _leave_out(self, text: str, reason: Message) -> None:
        if text.strip():
            self._left_out.append(LeftOut(text.strip(), reason))
