"""A text as phrases are matched against it, with the way back to the stored text."""

import re
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache

from opencc import OpenCC

from inference.predicate.segmenting import Offsets

# Unicode gives the Kangxi radicals their characters, but not these simplified ones.
RADICALS = dict(
    zip("⺠⻅⻓⻋⻔⻄⻚⻉⻆⻛⻢⻩⻘⻝⻬⻰", "民见长车门西页贝角风马黄青食齐龙", strict=True)
)
WIDE = dict(zip(",:︰;()!?○", "，：：；（）！？〇", strict=True))
VARIANTS = RADICALS | WIDE | {"覆": "复"}
BLANK = r"(?:[^\S\n]|[\u00ad\u200b-\u200f\u2060\ufeff])"
BLANKS = re.compile(f"{BLANK}+")
MIN_NOISY_SPACES = 3
NOISY_SPACING = 5  # characters to a space, at most, in a line from OCR or a word segmenter


class Folded:
    """Simplified characters, ASCII letters and figures, wide punctuation, and no spaces."""

    def __init__(self, stored: str) -> None:
        self.gaps: set[int] = set()  # where a space stood that may stand for a line break
        self._starts, self._removed = [0], [0]
        offset = 0
        for line in stored.split("\n"):
            blanks = [blank.span() for blank in BLANKS.finditer(line)]
            length = len(line) - sum(end - start for start, end in blanks)
            is_noisy = len(blanks) >= max(MIN_NOISY_SPACES, length / NOISY_SPACING)
            for start, end in blanks:
                self._starts.append(offset + start - self._removed[-1])
                self._removed.append(self._removed[-1] + end - start)
                if not is_noisy and line[start:end].isspace():
                    self.gaps.add(self._starts[-1])
            offset += len(line) + 1
        self.text = "".join(map(_fold, BLANKS.sub("", stored)))

    def stored(self, start: int, end: int) -> Offsets:
        """Where a stretch of at least one character stands in the stored text."""
        return self._offset(start), self._offset(end - 1) + 1

    def _offset(self, at: int) -> int:
        return at + self._removed[bisect_right(self._starts, at) - 1]


@lru_cache(maxsize=1 << 16)
def _fold(character: str) -> str:
    """One for one. A circled number stays, so that it does not join the year after it."""
    plain = unicodedata.normalize("NFKC", character)
    if len(plain) != 1 or unicodedata.category(character) == "No":
        return character
    if unicodedata.category(plain) == "Lo":
        plain = _to_simplified().convert(plain)
    return VARIANTS.get(plain, plain) if len(plain) == 1 else character


@cache
def _to_simplified() -> OpenCC:
    return OpenCC("t2s")
