"""Cuts text at punctuation, but never inside a number, a time, a quotation or a bracket."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

Offsets = tuple[int, int]  # code points, half-open

# Typists mix the widths of brackets, so each class of them pairs freely.
PAIRS = [
    ("（(", "）)"),
    ("[［【〔", "]］】〕"),
    ("《", "》"),
    ("“「", "”」"),
    ("‘『", "’』"),
    ('"', '"'),
]
BRACKET = re.compile(f"[\n{re.escape(''.join(a + b for a, b in PAIRS))}]")
MAX_ENCLOSED = 500  # marks further apart than this are taken for two strays
FIGURE = re.compile(
    r"(?<!\d)\d{1,3}(?:[,，]\d{3})+(?!\d)|(?<!\d)\d{1,2}(?:[:：]\d{1,3})+(?![\d.、])"
    r"|(?<!\d)\d{1,2}(?:[:：] [0-5]\d){1,2}(?![\d.、])"  # 20: 30
)
FRAGMENT_END = re.compile(r"[，；：。！？,;:!?]+\s*")
SENTENCE_END = re.compile(
    r"[。！？!?]+[”’」』）)]*"  # with any closing marks, whether or not they pair
    r'|(?<=。)[”」"]|(?<=[。！？!?])[”」"）)](?=\s)'  # an enclosed sentence ends this one too
    r"|[：；:;](?=\s)|\n"  # in some sources a space stands for a line break
)
# What ties a quotation or a bracket to the rest of its sentence: “快跑！”，他喊道。
GOES_ON = re.compile(r"(?<=[”’」』\"）)])(?:[，,、；;。的并並等]|[后後时時][，,])")
QUOTATION = re.compile(rf"(?<![：:])(?<![：:] )[“「\"][^“”「」\"\n]{{1,{MAX_ENCLOSED}}}[”」\"]")
SPEAKER = re.compile(
    r"[^。！？“「：:\n]{1,20}[说說道喊叫问問答吼骂罵嚷称稱][^。！？“「：:\n]{0,8}[。，,]"
)


def overlap(first: Offsets, second: Offsets) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def fragments(text: str) -> list[Offsets]:
    """The stretches between commas and the like, each with its mark. They cover the text."""
    ends = [0, *free_ends(FRAGMENT_END, text), len(text)]
    return [(start, end) for start, end in pairwise(ends) if start < end]


def sentences(text: str, *, cuts: Iterable[int] = ()) -> list[Offsets]:
    """The sentences, less the white space around them. One ends at each of `cuts` too."""
    spoken = {quote.end() for quote in QUOTATION.finditer(text) if SPEAKER.match(text, quote.end())}
    stops = {end for end in free_ends(SENTENCE_END, text) if not GOES_ON.match(text, end)}
    ends = sorted({0, *(stops - spoken), *cuts, len(text)})
    spans = []
    for start, end in pairwise(ends):
        piece = text[start:end]
        if stripped := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            spans.append((first, first + len(stripped)))
    return spans


def free_ends(pattern: re.Pattern[str], text: str) -> Iterator[int]:
    """Where the pattern's matches end, if the text may be cut there."""
    is_bound = bytearray(len(text) + 1)
    for start, end in (*_enclosed(text), *(figure.span() for figure in FIGURE.finditer(text))):
        is_bound[start + 1 : end] = b"\1" * (end - start - 1)
    return (match.end() for match in pattern.finditer(text) if not is_bound[match.end()])


def _enclosed(text: str) -> Iterator[Offsets]:
    """Quotations and brackets that close on the line where they open."""
    opened: list[list[int]] = [[] for _ in PAIRS]
    for mark in BRACKET.finditer(text):
        for (openers, closers), starts in zip(PAIRS, opened, strict=True):
            if mark[0] == "\n":
                starts.clear()
            elif mark[0] in closers and starts and mark.start() - starts[-1] <= MAX_ENCLOSED:
                yield starts.pop(), mark.end()
            elif mark[0] in openers:
                starts.append(mark.start())
