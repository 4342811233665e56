"""How segments, and a tree over them, follow a change of the text.

Offsets here count through all the paragraphs run together.
"""

import re
from bisect import bisect_left, bisect_right, insort
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from annotate.articles.corrections import trees
from annotate.formats.article import segment_fields
from annotate.projects.corrections import Carried
from annotate.projects.documents import Json
from annotate.projects.edits import Edit, is_rewritten
from inference.discourse.trees.segments import cut
from inference.schemes import Scheme

CLOSING = re.compile(r"[\s，。、；：！？…”’」』）》】,.;:!?)\]]*")


@dataclass(frozen=True)
class Shift:
    """What one step does to the paragraphs. They may also be divided anew."""

    old: Sequence[str]
    new: Sequence[str]
    edits: Mapping[int, Sequence[Edit]]  # by the number of the old paragraph
    is_mask: bool = False  # its new words, however many, mean what the old ones did

    @cached_property
    def starts(self) -> list[int]:
        """Of the old paragraphs, and last their end."""
        return list(accumulate(map(len, self.old), initial=0))

    @cached_property
    def _new_starts(self) -> list[int]:
        growth = (
            sum(len(text) - (end - start) for start, end, text in self.edits.get(number, ()))
            for number in range(1, len(self.old) + 1)
        )
        return [a + b for a, b in zip(self.starts, accumulate(growth, initial=0), strict=True)]

    def move(self, offset: int) -> int:
        """Where a cut is afterwards. Of words put in just there, only punctuation precedes it."""
        number = bisect_right(self.starts, offset)
        at, moved = offset - self.starts[number - 1], self._new_starts[number - 1]
        for start, end, text in self.edits.get(number, ()) if at else ():
            if start == at == end:
                return moved + at + _closing(text)
            if start < at < end:
                return moved + start + min(at - start, len(text))
            if end <= at:
                moved += len(text) - (end - start)
        return moved + at

    def touches(self, segment: Json) -> bool:
        """Whether its words are mostly new, or its end lies in changed words and is a guess."""
        number, first, last = segment["paragraph"], segment["start"], segment["end"]
        edits = [
            e
            for e in self.edits.get(number, ())
            if e.start < last and e.end >= first + (e.start < e.end)
        ]
        text = self.old[number - 1]
        is_guessed = any(
            end > last and words and len(words) != end - start for start, end, words in edits
        )
        return is_guessed or (not self.is_mask and is_rewritten(text[first:last], edits))


def _closing(text: str) -> int:
    found = CLOSING.match(text)
    return found.end() if found else 0


def carry_segments(labels: Json, shift: Shift, scheme: Scheme) -> Carried:
    """A segment that loses all its words leaves the tree, and one that a new paragraph break
    falls in becomes two. Either way a person must check it."""
    old, text = "".join(shift.old), "".join(shift.new)
    touched, starts = any(map(shift.touches, labels["segments"])), list[int]()
    for segment in labels["segments"]:
        first, last = (
            shift.starts[segment["paragraph"] - 1] + segment[key] for key in ("start", "end")
        )
        words = text[(start := shift.move(first)) : shift.move(last)]
        if words.strip() or words == old[first:last]:
            starts.append(start)
        else:
            labels, touched = trees.remove_leaf(labels, len(starts) + 1), True
    breaks = list(accumulate(map(len, shift.new), initial=0))
    for place in breaks[:-1]:
        at = bisect_left(starts, place)
        if at < len(starts) and not text[place : starts[at]].strip():
            starts[at] = place
        else:
            labels, touched = trees.split_leaf(labels, at, scheme), True
            insort(starts, place)
    cuts = (
        [start - first for start in starts[bisect_left(starts, first) : bisect_left(starts, last)]]
        for first, last in pairwise(breaks)
    )
    segments = segment_fields(cut(shift.new, cuts))
    return Carried(labels | segments | {"topics": [None] * len(shift.new)}, touched)
