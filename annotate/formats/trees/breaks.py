"""Paragraph breaks for segments, since rs3 has none. A break is the index of the next segment."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from inference.discourse.trees.tree import MAX_PARAGRAPH_LENGTH

CONTEXT = 8  # characters by which a break is recognised where the two texts differ
REACH = 200  # how far from its expected place it may then lie
SENTENCE_END = re.compile(r"[。！？!?.][\s”’」』）)\"']*\Z")


def breaks_from(lines: Sequence[str], texts: Sequence[str]) -> list[int]:
    """Where the lines end. White space does not count, and a break inside a segment is lost."""
    lines, texts = (["".join(one.split()) for one in side] for side in (lines, texts))
    theirs, ours = "".join(lines), "".join(texts)
    starts = list(accumulate(map(len, texts[:-1])))
    reach, drift, found = 0 if theirs == ours else REACH, 0, set()
    for end in accumulate(map(len, lines[:-1])):
        before, after = theirs[max(0, end - CONTEXT) : end], theirs[end : end + CONTEXT]
        due = end + drift
        fits = [
            (-matches, abs(starts[at] - due), at)
            for at in range(bisect_left(starts, due - reach), bisect_right(starts, due + reach))
            if (
                matches := ours.endswith(before, 0, starts[at]) + ours.startswith(after, starts[at])
            )
        ]
        if fits:
            at = min(fits)[-1]
            drift = starts[at] - end
            found.add(at + 1)
    return sorted(found)


def within_limit(breaks: Sequence[int], texts: Sequence[str]) -> Iterator[int]:
    """The breaks, with more wherever a paragraph would be too long: best after a sentence."""
    offsets = list(accumulate(map(len, texts), initial=0))
    for first, last in pairwise([0, *breaks, len(texts)]):
        while last - first > 1 and offsets[last] - offsets[first] > MAX_PARAGRAPH_LENGTH:
            most = max(first + 1, bisect_right(offsets, offsets[first] + MAX_PARAGRAPH_LENGTH) - 1)
            ends = (at for at in range(most, first, -1) if SENTENCE_END.search(texts[at - 1][-20:]))
            yield (first := next(ends, most))
        if last < len(texts):
            yield last
