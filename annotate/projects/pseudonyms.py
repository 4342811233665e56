"""The part of a `Kind` that replaces the names and personal numbers in its texts."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from annotate.formats.pseudonyms.replacing import TYPES, Pseudonyms, Replacement, Wishes
from annotate.projects.documents import Document, Json

MAX_TALLIED, MAX_PSEUDONYMS = 1000, 3


class Pseudonymised(NamedTuple):
    documents: list[Document]  # one for each piece, with its labels moved
    steps: list[list[Json]]  # that make each one's content, as a correction does
    pseudonyms: Pseudonyms


class PseudonymRules(ABC):
    @abstractmethod
    def replace(
        self, pieces: Sequence[Document], wishes: Wishes, *, also: Sequence[str] = ()
    ) -> Pseudonymised:
        """Of one text. `also` are other words about it, which its `pseudonyms` can then replace."""


def masks_of(pseudonyms: Pseudonyms) -> list[Json]:
    """For other words that may quote the text. The longest come first."""
    pairs = {one.old: one.new for one in pseudonyms.found}
    return [
        {"action": "mask", "old": old, "new": pairs[old]}
        for old in sorted(pairs, key=len, reverse=True)
    ]


class Tally(NamedTuple):
    old: str
    new: list[str]  # it may differ from one text to the next
    type: str
    places: int


def tally(replacements: Iterable[Replacement]) -> list[Tally]:
    """By type, and then as they come."""
    by_words: dict[str, list[Replacement]] = {}
    for one in replacements:
        by_words.setdefault("".join(one.old.split()), []).append(one)
    rows = [
        Tally(
            old, sorted({one.new.strip() for one in same})[:MAX_PSEUDONYMS], same[0].type, len(same)
        )
        for old, same in by_words.items()
    ]
    return sorted(rows, key=lambda row: TYPES.index(row.type))[:MAX_TALLIED]
