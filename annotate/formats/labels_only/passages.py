"""The paragraphs or sentences by which a text is found, wherever a file has them.

Published releases depend on all of this, so a change needs a new VERSION.
"""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

UNSEEN = re.compile(r"[\s\u200b\ufeff]+")
OPENING = 10  # characters. The checksum of fewer would give them away to whoever tries them all
ENOUGH = 100  # characters of long passages, with which a text needs no others
FNV_BASIS, FNV_PRIME = 2166136261, 16777619


class Passage(NamedTuple):
    length: int
    opening: int  # a hash of its first characters, which tells where to try its checksum
    checksum: str

    @classmethod
    def of(cls, folded: str) -> "Passage":
        *_, hashes = _openings(folded[:OPENING])
        return cls(len(folded), int(hashes[0]), checksum_of(folded))


def fold(text: str) -> str:
    """Without what differs between two copies: white space, and the width of characters."""
    return UNSEEN.sub("", unicodedata.normalize("NFKD", text))


def passages_of(lines: Sequence[str], imported: str | None = None) -> dict[int, str]:
    """Folded, by their numbers among the lines.

    A reader's copy may be the text as it was `imported`, so corrected lines are done without too.
    """
    folded = {number: text for number, text in enumerate(map(fold, lines), 1) if text}
    long = {number: text for number, text in folded.items() if len(text) >= OPENING}
    first = imported and fold(imported)
    kept = {number: text for number, text in long.items() if first is None or text in first}
    return next((some for some in (kept, long) if sum(map(len, some.values())) >= ENOUGH), folded)


def checksum_of(folded: str) -> str:
    return hashlib.sha256(folded.encode(errors="surrogatepass")).hexdigest()[:16]


class Finder:
    def __init__(self, wanted: Iterable[Passage]) -> None:
        self._checksums: set[str] = set()
        # By the size of an opening, and then by its hash.
        self._lengths = defaultdict[int, dict[int, set[int]]](dict)
        self._is_wanted = np.zeros(2**24, bool)
        for length, opening, checksum in wanted:
            self._checksums.add(checksum)
            self._lengths[min(length, OPENING)].setdefault(opening, set()).add(length)
            self._is_wanted[opening] = True

    def find(self, text: str) -> Mapping[str, str]:
        """The wanted passages that stand anywhere in it, by checksum."""
        text, found = fold(text), {}
        for size, hashes in enumerate(_openings(text), 1):
            if lengths := self._lengths.get(size):
                for start in np.flatnonzero(self._is_wanted[hashes]).tolist():
                    for length in lengths.get(int(hashes[start]), ()):
                        passage = text[start : start + length]
                        if (checksum := checksum_of(passage)) in self._checksums:
                            found[checksum] = passage
        return found


def _openings(text: str) -> Iterator[NDArray[np.uint32]]:
    """For each size from 1, at each place: the top 24 bits of FNV-1a over so many code points."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    hashes = np.full(len(codes), FNV_BASIS, np.uint32)
    for at in range(min(OPENING, len(codes))):
        hashes = (hashes[: len(codes) - at] ^ codes[at:]) * np.uint32(FNV_PRIME)
        yield hashes >> np.uint32(8)
