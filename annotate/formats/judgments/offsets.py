"""Finds a judgment's sentences in its record's text, as that was before it was tidied."""

import re

from inference.predicate.segmenting import Offsets

VISIBLE = re.compile("[^\\s\ufeff\u200b]")
MAX_LEFT_OUT = 500  # characters that may stand between two characters of a sentence


class OriginalText:
    """Tidying takes out white space, tags and page numbers, and keeps the order of the rest."""

    def __init__(self, original: str, tidied: str) -> None:
        self._tidied = tidied
        self._places = [found.start() for found in VISIBLE.finditer(original)]
        self._original, self._reached = _visible(original), 0
        self._passed = 0  # of `tidied`

    def find(self, start: int, end: int) -> Offsets | None:
        """Of spans of the tidied text, asked in order. None if its wording was changed."""
        for line in self._tidied[self._passed : start].splitlines():
            self._take(line)  # which may hold the same sentence
        self._passed = end
        return self._take(self._tidied[start:end])

    def _take(self, text: str) -> Offsets | None:
        if not (wanted := _visible(text)):
            return None
        first = self._original.find(wanted, self._reached)
        found = (first, first + len(wanted)) if first >= 0 else self._interrupted(wanted)
        if not found:
            return None
        self._reached = found[1]
        return self._places[found[0]], self._places[found[1] - 1] + 1

    def _interrupted(self, wanted: str) -> Offsets | None:
        """The shortest stretch that holds its characters in order, and ends soonest."""
        end = self._reached
        for character in wanted:
            if not (end := self._original.find(character, end, end + MAX_LEFT_OUT) + 1):
                return None
        start = end
        for character in reversed(wanted):
            start = self._original.rfind(character, 0, start)
        return start, end


def _visible(text: str) -> str:
    return "".join(VISIBLE.findall(text))
