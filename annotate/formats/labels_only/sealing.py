"""Pieces of files as edits of a text, which cannot be read without that text.

An edit is a string to insert, or a pair: how far to move in the text, and how much to copy from
there. What is inserted may be wording too, such as a title, so the edits are encrypted.
"""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

Edit = str | Sequence[int]
RUN = 4  # characters by which a quotation's place is looked up


def seal(pieces: Iterable[tuple[str, bytes]], text: str) -> str:
    """Each piece comes with its file's path."""
    edited = [[path, list(_edits(piece.decode(), text))] for path, piece in pieces]
    packed = zlib.compress(json.dumps(edited, ensure_ascii=False).encode())
    return base64.b64encode(_cipher(text).encrypt(packed, None)).decode()


def unseal(sealed: str, text: str, *, limit: int) -> Iterator[tuple[str, bytes]]:
    """Raises ValueError if it is damaged, or comes to more than `limit` characters."""
    try:
        packed = _cipher(text).decrypt(base64.b64decode(sealed), None)
        edited = json.loads(zlib.decompressobj().decompress(packed, max(limit, 1)))
    except (InvalidTag, zlib.error) as error:
        raise ValueError from error
    for path, edits in edited:
        parts = []
        for part in _apply(edits, text):
            if (limit := limit - len(part)) < 0:
                raise ValueError
            parts.append(part)
        yield path, "".join(parts).encode()


def _cipher(text: str) -> AESSIV:
    """It needs no nonce, so the same export is sealed the same way twice."""
    return AESSIV(hashlib.sha512(text.encode()).digest())


def _edits(piece: str, text: str) -> Iterator[Edit]:
    for is_inserted, edits in groupby(_steps(piece, text), lambda edit: isinstance(edit, str)):
        if is_inserted:
            yield "".join(map(str, edits))
        else:
            yield from edits


def _steps(piece: str, text: str) -> Iterator[Edit]:
    """A Chinese character that the text has is always copied, even where it stands alone."""
    runs = {text[at : at + RUN]: at for at in reversed(range(len(text)))}
    characters = {character for character in text if not character.isascii()}
    at = place = 0
    while at < len(piece):
        start = place if text.startswith(piece[at], place) else runs.get(piece[at : at + RUN], -1)
        if start < 0 and piece[at] in characters:
            start = text.find(piece[at], place)
            start = text.find(piece[at]) if start < 0 else start
        if start < 0:
            yield piece[at]
            at += 1
            continue
        end = start
        while at < len(piece) and end < len(text) and piece[at] == text[end]:
            at, end = at + 1, end + 1
        yield start - place, end - start
        place = end


def _apply(edits: Iterable[Edit], text: str) -> Iterator[str]:
    place = 0
    for edit in edits:
        if isinstance(edit, str):
            yield edit
        else:
            move, length = edit
            place += move + length
            yield text[place - length : place]
