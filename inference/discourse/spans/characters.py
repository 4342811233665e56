"""A text as the clause models read it: one row for each character that is not a space."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from inference.discourse.trees.tree import Text, check_size
from inference.errors import WenmaiError
from inference.fingerprints import digest_of
from inference.messages import tr

# Treebanks spell brackets out, as in -LSB-. Such a name is read as one character.
BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
# The default encoder does not know the marks on the left.
KNOWN_AS = BRACKETS | {"“": "「", "”": "」", "‘": "『", "’": "』", "—": "－", "–": "－", "…": "⋯"}
CHARACTER = re.compile("|".join([*BRACKETS, r"\S"]))
MAX_CHARACTERS = 100_000  # their vectors take 150 MB
WINDOW = 400  # characters that the encoder reads at once
WINDOW_ENDS = re.compile("[。！？][」』）]*"), re.compile("[；，,;.!?]")  # the better first


@dataclass(frozen=True)
class Characters:
    """Of all paragraphs, end to end."""

    text: str
    offsets: Sequence[int]  # of each in its paragraph
    after_space: Sequence[bool]
    starts: Sequence[int]  # each paragraph's first row, and then the number of rows

    @classmethod
    def of(cls, paragraphs: Sequence[str]) -> "Characters":
        found = [list(CHARACTER.finditer(paragraph)) for paragraph in paragraphs]
        matches = [match for matched in found for match in matched]
        return cls(
            "".join(_plain(match[0]) for match in matches),
            [match.start() for match in matches],
            [match.string[match.start() - 1 : match.start()].isspace() for match in matches],
            list(accumulate(map(len, found), initial=0)),
        )

    def row_at(self, paragraph: int, offset: int) -> int:
        """The first row at or after a place. Paragraphs count from 1."""
        return bisect_left(self.offsets, offset, self.starts[paragraph - 1], self.starts[paragraph])

    def windows(self) -> Iterator[range]:
        """Runs of rows, each within a paragraph and if possible of whole sentences."""
        for start, end in pairwise(self.starts):
            while start < end:
                stop = end if end - start <= WINDOW else self._window_end(start)
                yield range(start, stop)
                start = stop

    def _window_end(self, start: int) -> int:
        for pattern in WINDOW_ENDS:
            if ends := [m.end() for m in pattern.finditer(self.text, start, start + WINDOW)]:
                return ends[-1]
        return start + WINDOW

    def spelled(self, rows: range) -> str:
        """For the encoder. A space stays only where it parts two words in Latin letters."""
        return "".join(
            " " * (row > rows.start and self._parts_words(row)) + self.text[row] for row in rows
        )

    def _parts_words(self, row: int) -> bool:
        pair = self.text[row - 1 : row + 1]
        return self.after_space[row] and pair.isascii() and pair.isalnum()


def _plain(character: str) -> str:
    """Always one character. Full-width punctuation stays, as the encoder learned it so."""
    if character.isalnum():
        return unicodedata.normalize("NFKC", character).lower()[0].strip() or character
    return KNOWN_AS.get(character, character)


def unspaced_digest(text: Text) -> int:
    """The same however the text is spaced and broken into paragraphs."""
    return digest_of("".join("".join(text.paragraphs).split()))


def check_text(paragraphs: Sequence[str]) -> None:
    check_size(paragraphs)
    for number, paragraph in enumerate(paragraphs, 1):
        if not paragraph.strip():
            raise WenmaiError(tr("Paragraph {number} is empty.", number=number))
    if (count := sum(map(len, paragraphs))) > MAX_CHARACTERS:
        raise WenmaiError(
            tr(
                "The text has {count:,} characters; below the paragraph, a model reads at most "
                "{limit:,}. Divide it into several texts.",
                count=count,
                limit=MAX_CHARACTERS,
            )
        )
