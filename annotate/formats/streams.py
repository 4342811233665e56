"""Reads a long file a piece at a time, so that its length costs no memory."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import IO, Any

from annotate.formats.options import CODECS
from annotate.formats.text import DAMAGED, decode, line_at
from annotate.formats.zips import MB
from annotate.messages import tr
from inference.errors import Message, WenmaiError

PIECE = 2**16  # bytes, or characters
MAX_ENTRY = 20 * MB  # characters of one line, or of one entry of a list
SAFE_END = re.compile(rb".*[\x00-\x2f]", re.DOTALL)  # no encoding has such a byte in a character

codecs.register_error("mark", lambda error: (DAMAGED, error.end))


def find_encoding(stream: IO[bytes]) -> str:
    """From the first piece that is not all ASCII."""
    sample = next((one for one in iter(partial(stream.read, PIECE), b"") if not one.isascii()), b"")
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    sample += stream.read(PIECE)
    whole = found[0] if (found := SAFE_END.match(sample)) and not found[0].isascii() else sample
    text = whole.decode(errors="mark")
    is_utf8 = 20 * text.count(DAMAGED) <= len(text) - len(text.encode("ascii", "ignore"))
    return "utf-8" if is_utf8 else decode(whole)[1]


def as_text(stream: IO[bytes], encoding: str) -> IO[str]:
    """Bytes that the encoding lacks become DAMAGED, so that only their document is refused."""
    codec = "utf_8_sig" if encoding == "utf-8" else CODECS[encoding]
    return io.TextIOWrapper(stream, codec, errors="mark")


def lines_of(text: IO[str]) -> Iterator[str]:
    for number, line in enumerate(iter(partial(text.readline, MAX_ENTRY + 1), ""), 1):
        if len(line) > MAX_ENTRY:
            raise _too_long(line_at(number))
        yield line.removeprefix("\ufeff") if number == 1 else line


def entries_of(text: IO[str]) -> Iterator[Any]:
    """Those of a JSON list."""
    decoder, rest = json.JSONDecoder(parse_constant=lambda _: None), ""

    def next_mark() -> str:
        """Takes the next character that is not blank."""
        nonlocal rest
        while not (rest := rest.lstrip().lstrip("\ufeff")) and (rest := text.read(PIECE)):
            pass
        mark, rest = rest[:1], rest[1:]
        return mark

    next_mark()
    for number in count(1):
        place, rest = tr("Entry {number}", number=number), next_mark() + rest
        while True:
            try:
                entry, end = decoder.raw_decode(rest)
                break
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", str(error))
            if len(rest) > MAX_ENTRY or not (more := text.read(max(PIECE, len(rest)))):
                raise _broken(cause, place)
            rest += more
        yield entry
        rest = rest[end:]
        if (mark := next_mark()) != ",":
            if mark != "]" or next_mark():
                raise _broken("Expecting ',' delimiter", place)
            return


def _too_long(place: Message) -> WenmaiError:
    reason = tr("It is over {limit:,} characters. The rest was not read.", limit=MAX_ENTRY)
    return WenmaiError(reason).at(place)


def _broken(cause: str, place: Message) -> WenmaiError:
    reason = tr("It is not valid JSON ({cause}). The rest was not read.", cause=cause)
    return WenmaiError(reason).at(place)
