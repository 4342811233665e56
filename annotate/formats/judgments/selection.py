"""A judgment with the passages that were chosen from it, by the reader or by a person."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from annotate.formats.judgments.cues import read_cues
from annotate.formats.judgments.sections import NAMES, Section
from annotate.formats.left_out import LeftOut
from annotate.messages import tr
from inference.errors import Message, WenmaiError
from inference.predicate.segmenting import Offsets


@dataclass(frozen=True)
class Selection:
    """Offsets are code points into `text`. Sections and passages are in order, and apart."""

    text: str
    sections: Sequence[Section]  # they cover the text
    passages: Sequence[Offsets]
    doubts: Sequence[Message] = ()  # why the reader is unsure of its choice, if it is

    def choosing(self, passages: Iterable[Sequence[int]]) -> "Selection":
        """With a person's passages, which leave no doubt."""
        return replace(self, passages=tidy(self.text, passages), doubts=())

    def adding(self, start: int, end: int) -> "Selection":
        return self.choosing([*self.passages, (start, end)])

    def dropping(self, start: int, end: int) -> "Selection":
        rest = _outside(tidy(self.text, [(start, end)]), len(self.text))
        return self.choosing(_overlaps(self.passages, rest))

    def sentences(self) -> list[Offsets]:
        return sentences_in(self.text, self.passages)

    def left_out(self) -> list[LeftOut]:
        """Each stretch that is in no passage, named for its section."""
        starts = [section.start for section in self.sections]
        spans = [(section.start, section.end) for section in self.sections]
        return [
            LeftOut(text, NAMES[self.sections[bisect_right(starts, start) - 1].label])
            for start, end in _overlaps(spans, _outside(self.passages, len(self.text)))
            if (text := self.text[start:end].strip())
        ]


def sentences_in(text: str, passages: Iterable[Sequence[int]]) -> list[Offsets]:
    """The sentences of any passages of a text. A passage's edge cuts the sentence that it is in."""
    spans = _overlaps([one.span for one in read_cues(text)], tidy(text, passages))
    return [span for start, end in spans if (span := _stripped(text, start, end))]


def tidy(text: str, passages: Iterable[Sequence[int]]) -> list[Offsets]:
    """In order, joined where they meet or overlap, and without white space at their edges."""
    joined: list[Offsets] = []
    for start, end in sorted((start, end) for start, end in passages):
        if not 0 <= start <= end <= len(text):
            length = len(text)
            raise WenmaiError(
                tr(
                    "The passage [{start}, {end}) is not within the text's {length} characters.",
                    start=start,
                    end=end,
                    length=length,
                )
            )
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return [span for start, end in joined if (span := _stripped(text, start, end))]


def _stripped(text: str, start: int, end: int) -> Offsets | None:
    piece = text[start:end]
    first = end - len(piece.lstrip())
    return (first, first + len(piece.strip())) if first < end else None


def _outside(spans: Sequence[Offsets], length: int) -> list[Offsets]:
    edges = [0, *(edge for span in spans for edge in span), length]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _overlaps(first: Sequence[Offsets], second: Sequence[Offsets]) -> Iterator[Offsets]:
    """Of two lists that are each in order."""
    at = other = 0
    while at < len(first) and other < len(second):
        start, end = max(first[at][0], second[other][0]), min(first[at][1], second[other][1])
        if start < end:
            yield start, end
        if first[at][1] == end:
            at += 1
        else:
            other += 1
