"""Rich Text Format (RTF 1.9.1), as Word shows it with all changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter

from annotate.formats.files import Source
from annotate.formats.layout import soft_breaks
from annotate.formats.left_out import (
    COMMENT,
    DELETED,
    HIDDEN,
    NOTE,
    RUNNING_HEAD,
    TEXT_BOX,
    LeftOut,
)
from annotate.formats.record import Record, whole_file
from annotate.formats.text import check_parts
from annotate.messages import tr
from inference.errors import Message, WenmaiError

MAX_NESTING = 200
START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?=\{\\rtf)")
TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<value>-?\d{1,10})? ?|(?P<brace>[{}])"
    rb"|(?P<text>(?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++)|\\(?P<symbol>.?)",
    re.DOTALL,
)
ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n\0]", re.DOTALL)
CHARACTERS = {
    **dict.fromkeys(("par", "row", "nestrow", "sect", "page", "\n", "\r"), "\n"),
    **dict.fromkeys(("cell", "nestcell", "~", "enspace", "qmspace"), " "),
    **{"line": soft_breaks.SOFT_BREAK, "tab": "\t", "emspace": "\u3000", "_": "-", "bullet": "•"},
    **{"emdash": "—", "endash": "–", "lquote": "‘", "rquote": "’"},
    **{"ldblquote": "“", "rdblquote": "”"},
}
NOT_TEXT = {
    *("*", "fonttbl", "colortbl", "stylesheet", "info", "pict", "objdata", "fldinst", "listtable"),
    *("nonesttables", "shprslt", "sp", "pn", "xe", "tc"),
}
SIDE_TEXT = {
    **{part + page: RUNNING_HEAD for part in ("header", "footer") for page in ("", *"lrf")},
    **{"footnote": NOTE, "annotation": COMMENT, "shptxt": TEXT_BOX},
}
CODE_PAGES = {128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 204: 1251, 238: 1250}  # by charset


@dataclass(frozen=True)
class _Group:
    font: int | None = None
    stand_ins: int = 1  # how many bytes follow a Unicode character, for older programs
    is_text: bool = True
    side: Message | None = None
    is_hidden: bool = False
    is_deleted: bool = False


def read(source: Source) -> Iterator[Record]:
    text, left_out = [], []
    for reason, pieces in groupby(_Reader().pieces(source.data), itemgetter(1)):
        # A rare character comes as the two halves of its UTF-16.
        halves = "".join(piece for piece, _ in pieces).encode("utf-16", "surrogatepass")
        words = halves.decode("utf-16", "replace")
        if reason is None:
            text.append(words)
        elif words.strip():
            left_out.append(LeftOut(words.strip(), reason))
    yield whole_file(source, soft_breaks.resolve("".join(text).split("\n")), left_out)


class _Reader:
    def __init__(self) -> None:
        self.groups = [_Group()]
        self.code_page = 936
        self.fonts: dict[int | None, int] = {}  # their code pages
        self.default_font: int | None = None
        self.to_skip = 0
        self.last_word = ""

    def pieces(self, data: bytes) -> Iterator[tuple[str, Message | None]]:
        """Its text, each piece with the reason for leaving it out, if there is one."""
        if not (start := START.match(data)):
            raise WenmaiError(tr("It is not an RTF file. Open it in Word, and save it as .docx."))
        check_parts(data.count(b"\\") - data.count(b"\\'") + data.count(b"{"))
        at = start.end()
        while token := TOKEN.match(data, at):
            at, group = token.end(), self.groups[-1]
            word = (token["word"] or token["symbol"] or b"").decode("latin-1")
            value = int(token["value"]) if token["value"] else None
            text = ""
            if token["brace"]:
                self._nest(is_opening=token["brace"] == b"{")
                if len(self.groups) == 1:
                    return
            elif token["text"]:
                text = self._decode(token["text"]) if group.is_text else ""
            elif word == "bin":
                at += max(0, value or 0)
            else:
                text = self._obey(word, value)
            if text and group.is_text:
                unseen = HIDDEN if group.is_hidden else DELETED if group.is_deleted else None
                yield text, group.side or unseen
        raise WenmaiError(tr("The file is cut short. Download or save it again."))

    def _nest(self, *, is_opening: bool) -> None:
        self.to_skip = 0
        if not is_opening:
            self.groups.pop()
        elif len(self.groups) > MAX_NESTING:
            raise WenmaiError(tr("Its groups are nested over {limit} deep.", limit=MAX_NESTING))
        else:
            self.groups.append(self.groups[-1])

    def _obey(self, word: str, value: int | None) -> str:
        """The character that a control word stands for, if it does."""
        group, last, self.last_word = self.groups[-1], self.last_word, word
        self.to_skip = 0
        match word:
            case "u" if value is not None:
                self.to_skip = group.stand_ins
                return chr(value % 0x10000)
            case "uc":
                group = replace(group, stand_ins=max(0, value or 0))
            case "ansicpg" if value:
                self.code_page = value
            case "deff":
                self.default_font = value
            case "fcharset" if value in CODE_PAGES:
                self.fonts[group.font] = CODE_PAGES[value]
            case "f" | "af" if word == "f" or (last == "dbch" and value in self.fonts):
                group = replace(group, font=value)
            case "plain":
                group = replace(group, font=None, is_hidden=False, is_deleted=False)
            case "v":
                group = replace(group, is_hidden=value != 0)
            case "deleted":
                group = replace(group, is_deleted=value != 0)
            case _ if word in SIDE_TEXT:
                group = replace(group, is_text=True, side=SIDE_TEXT[word])
            case _ if word in NOT_TEXT:
                group = replace(group, is_text=False)
        self.groups[-1] = group
        return CHARACTERS.get(word, "")

    def _decode(self, escaped: bytes) -> str:
        data = ESCAPE.sub(lambda m: bytes([int(m[1], 16)]) if m[1] else m[2] or b"", escaped)
        data, self.to_skip = data[self.to_skip :], max(0, self.to_skip - len(data))
        font = self.groups[-1].font
        page = self.fonts.get(self.default_font if font is None else font, self.code_page)
        try:
            return data.decode("gb18030" if page == 936 else f"cp{page}")
        except (UnicodeDecodeError, LookupError):
            if not re.search(rb"[\x80-\xff]{3}", data):  # accents in a Western font
                return data.decode("cp1252", "replace")
            raise WenmaiError(
                tr(
                    "Its text is not in code page {page}, as it says. Open it in Word, and save "
                    "it as .docx.",
                    page=page,
                )
            ) from None
