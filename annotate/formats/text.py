"""Bytes to text that every export can carry."""

import re

from charset_normalizer import from_bytes

from annotate.formats.options import CODECS
from annotate.messages import tr
from inference.errors import Message, WenmaiError

NAMES = {codec: name for name, codec in CODECS.items()}
MAX_PARTS = 2_000_000
LINE_BREAKS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"  # those of `splitlines`
CHINESE_WORDS = re.compile("[\u3000-\u9fff\uff00-\uffef]{4}")
DAMAGED = "\udcff"  # stands for bytes that could not be decoded
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    # A lower threshold refuses sound GBK and Big5 files. A higher one reads more UTF-8 files that
    # are cut in a character as GBK.
    if not encoding and (best := from_bytes(data, cp_isolation=list(NAMES), threshold=0.7).best()):
        encoding = NAMES[best.encoding]
    try:
        text = data.decode(CODECS[encoding or "utf-8"]).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise _undecodable(error, encoding) from None
    if not text.strip():
        raise WenmaiError(tr("The file is empty."))
    return text, encoding or "utf-8"


def _undecodable(error: UnicodeDecodeError, encoding: str | None) -> WenmaiError:
    sound = error.object[: error.start].decode(errors="replace")
    line, before = sound.count("\n") + 1, sound[-10:].split("\n")[-1]
    if error.encoding == "utf-8" and CHINESE_WORDS.search(sound):
        reason = tr(
            "The file is UTF-8 up to “{before}”, and then damaged, cut short or in another "
            "encoding. Mend it there.",
            before=before,
        )
        return WenmaiError(reason).at(line_at(line))
    if not encoding:
        return WenmaiError(tr("It is not text in UTF-8, UTF-16, GBK or Big5. Save it as UTF-8."))
    return WenmaiError(
        tr(
            "It is not {name} text, from line {line} on. Choose another encoding.",
            name=encoding.upper(),
            line=line,
        )
    )


def check_parts(count: int, limit: int = MAX_PARTS) -> None:
    """Call it before parsing: an element of three bytes can take a hundred in memory."""
    if count > limit:
        raise WenmaiError(
            tr("It has over {limit:,} lines, cells, tags or values. Divide it.", limit=limit)
        )


def clean_lines(text: str) -> list[str]:
    """The lines that hold something, without their indents."""
    check_parts(max(map(text.count, LINE_BREAKS)))
    return list(filter(None, map(clean_line, text.splitlines())))


def clean_line(line: str) -> str:
    return line.strip().strip("\ufeff\u200b").strip()


def on_one_line(text: str) -> str:
    return re.sub(f"[\t{LINE_BREAKS}]", " ", text)


def line_at(number: int) -> Message:
    return tr("Line {number}", number=number)


def check_characters(text: str, place: Message | str) -> None:
    """Refuse what XML cannot hold."""
    if found := NOT_XML.search(text):
        code, at = f"U+{ord(found.group()):04X}", found.start() + 1
        if found.group() == DAMAGED:
            reason = tr("Character {at} is damaged, or in another encoding. Mend it.", at=at)
            raise WenmaiError(reason).at(place)
        raise WenmaiError(
            tr("Character {at} is the control character {code}. Remove it.", at=at, code=code)
        ).at(place)
