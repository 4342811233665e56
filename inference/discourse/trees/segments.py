"""Segments: the leaves of a tree below the paragraph, such as sentences or clauses.

They cover each paragraph in order, and never cross one. Spans then count segments, from 1.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple, get_args

from inference.errors import TreeError
from inference.messages import tr

Unit = Literal["paragraph", "sentence", "clause"]
UNITS: tuple[Unit, ...] = get_args(Unit)
MAX_UNITS = 1000

# Where a span's text is: its first paragraph and offset, then its last paragraph and offset.
Place = tuple[int, int, int, int]

_TITLE = r"《[^《》]{0,60}》"
_CLOSERS = r"(?:\s*[”’」』）)】])*\s*"
_STOP = r"(?:[。！？!?]\s*)+|(?<=[a-z]{3})\.(?= [A-Z])"
_PAUSE = r"(?<!\d)[，,：:]|[，,：:](?!\d|//)|[；;]"
_SENTENCE_END = re.compile(rf"{_TITLE}|(?P<end>(?:{_STOP}){_CLOSERS})")
_CLAUSE_END = re.compile(rf"{_TITLE}|(?P<end>(?:{_STOP}|(?!://)(?:{_PAUSE})){_CLOSERS})")
_WORD = re.compile(r"\w")


class Segment(NamedTuple):
    paragraph: int  # from 1
    start: int  # in code points, half-open
    end: int

    def to_dict(self) -> dict[str, int]:
        return self._asdict()


def read_segments(data: Any, paragraphs: Sequence[str]) -> list[Segment]:
    """From JSON. Raises TreeError unless they cover the paragraphs exactly."""
    if not isinstance(data, list) or not 0 < len(data) <= MAX_UNITS:
        raise TreeError(tr("“segments” must be a list of 1 to {limit} segments.", limit=MAX_UNITS))
    segments: list[Segment] = []
    paragraph, start = 1, 0
    for number, one in enumerate(data, 1):
        try:
            segments.append(_read_segment(one, paragraphs, paragraph, start))
        except TreeError as error:
            raise error.at(tr("Segment {number}", number=number)) from None
        start = segments[-1].end
        if start == len(paragraphs[paragraph - 1]):
            paragraph, start = paragraph + 1, 0
    if paragraph <= len(paragraphs):
        raise TreeError(
            tr(
                "The segments stop at offset {start} of paragraph {paragraph}, before the text "
                "ends.",
                start=start,
                paragraph=paragraph,
            )
        )
    return segments


def _read_segment(data: Any, paragraphs: Sequence[str], paragraph: int, start: int) -> Segment:
    """It is due at `start` of `paragraph`."""
    values: list[Any] = [data.get(key) for key in Segment._fields] if isinstance(data, dict) else []
    if [type(value) for value in values] != [int, int, int]:
        raise TreeError(tr("It needs the integers “paragraph”, “start” and “end”."))
    if paragraph > len(paragraphs):
        raise TreeError(tr("It lies after the end of the text."))
    segment, length = Segment(*values), len(paragraphs[paragraph - 1])
    if segment[:2] != (paragraph, start):
        raise TreeError(
            tr(
                "It must start at offset {start} of paragraph {paragraph}, so that the segments "
                "cover the text in order.",
                start=start,
                paragraph=paragraph,
            )
        )
    if not start < segment.end <= length:
        raise TreeError(
            tr(
                "Its “end” must be from {first} to {last}, where its paragraph ends.",
                first=start + 1,
                last=length,
            )
        )
    return segment


def leaf_texts(paragraphs: Sequence[str], segments: Sequence[Segment] | None) -> list[str]:
    """With no segments, the leaves are the paragraphs."""
    if not segments:
        return list(paragraphs)
    return [paragraphs[paragraph - 1][start:end] for paragraph, start, end in segments]


def place(span: tuple[int, int], segments: Sequence[Segment]) -> Place:
    """Unlike a span, its place means the same however the text is segmented."""
    first, last = segments[span[0] - 1], segments[span[1] - 1]
    return first.paragraph, first.start, last.paragraph, last.end


def cut(paragraphs: Sequence[str], offsets: Iterable[Iterable[int]]) -> list[Segment]:
    """The segments that cutting each paragraph at its own offsets makes."""
    return [
        Segment(number, start, end)
        for number, (text, cuts) in enumerate(zip(paragraphs, offsets, strict=True), 1)
        for start, end in pairwise(sorted({0, *cuts, len(text)}))
    ]


def sentences(paragraphs: Sequence[str]) -> list[Segment]:
    """Closing quotation marks and brackets stay with their sentence."""
    return cut(paragraphs, (_ends(_SENTENCE_END, text) for text in paragraphs))


def at_punctuation(paragraphs: Sequence[str]) -> list[Segment]:
    """Sentences, also cut after commas, colons and semicolons that are outside a number."""
    return cut(paragraphs, (_ends(_CLAUSE_END, text) for text in paragraphs))


def by_rule(paragraphs: Sequence[str], unit: Unit) -> list[Segment]:
    """Segments with no model. If that unit gives over MAX_UNITS, the next larger one is taken."""
    rules = {"paragraph": (), "sentence": (sentences,), "clause": (at_punctuation, sentences)}
    for rule in rules[unit]:
        if len(segments := rule(paragraphs)) <= MAX_UNITS:
            return segments
    return cut(paragraphs, ([] for _ in paragraphs))


def _ends(pattern: re.Pattern[str], text: str) -> Iterator[int]:
    """Those with a word on both sides, so that no segment is punctuation alone."""
    start = 0
    ends = [match.end() for match in pattern.finditer(text) if match["end"]]
    for end, following in pairwise([*ends, len(text)]):
        if _WORD.search(text, end, following) and _WORD.search(text, start, end):
            yield (start := end)
