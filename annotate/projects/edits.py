"""Changes of words within one paragraph or sentence, for any kind."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from annotate.formats.text import LINE_BREAKS, check_characters
from annotate.messages import tr
from inference.errors import WenmaiError

CONTEXT = 4  # characters on each side, by which a quotation of the changed words is known
SENTENCE_ENDS = "。！？!?"


class Edit(NamedTuple):
    """`text` takes the place of [start, end). A list of them is in order, and they are apart."""

    start: int
    end: int
    text: str


def check_words(text: str) -> None:
    if any(mark in text for mark in LINE_BREAKS):
        raise WenmaiError(tr("New words cannot hold a line break. Split the text there instead."))
    check_characters(text, tr("The new words"))


def edits_between(old: str, new: str) -> list[Edit]:
    edits = _differences(old, new)
    check_words("".join(edit.text for edit in edits))
    return edits


def _differences(old: str, new: str) -> list[Edit]:
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    return [
        Edit(head + start, head + end, after[first:last])
        for tag, start, end, first, last in SequenceMatcher(None, before, after).get_opcodes()
        if tag != "equal"
    ]


def edits_across(old: Sequence[str], new: Sequence[str]) -> list[Edit]:
    """Of lines run together. Lines that are as they were take no comparing."""
    edits, starts = [], list(accumulate(map(len, old), initial=0))
    for tag, first, last, other, end in SequenceMatcher(None, old, new, False).get_opcodes():
        blocks = [(first, "".join(old[first:last]), "".join(new[other:end]))]
        if tag == "equal":
            continue
        if last - first == end - other:
            blocks = list(zip(range(first, last), old[first:last], new[other:end], strict=True))
        for line, before, after in blocks:
            at = starts[line]
            edits += [Edit(at + a, at + b, text) for a, b, text in _differences(before, after)]
    return edits


def _shared_start(first: str, second: str) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(first), len(second)))


def edits_of_mask(text: str, old: str, new: str) -> list[Edit]:
    return [Edit(*found.span(), new) for found in re.finditer(re.escape(old), text)]


def is_rewritten(old: str, edits: Sequence[Edit]) -> bool:
    """Whether it is more than a correction: most of it is new, and more than a word or two."""
    changed = sum(max(edit.end - edit.start, len(edit.text)) for edit in edits)
    return changed > max(len(old) / 2, CONTEXT)


def moved(at: int, edits: Sequence[Edit], *, is_end: bool) -> int:
    """Where a span's edge is afterwards.

    A span takes in new words that replace some of its own, but not those put in at its edge.
    """
    shift = 0
    for start, end, text in edits:
        if start < at < end:
            return start + shift + (len(text) if is_end else 0)
        if end < at or (end == at and (start < end or not is_end)):
            shift += len(text) - (end - start)
    return at + shift


def requote(quoting: str, old: str, edits: Sequence[Edit]) -> str:
    """Make the edits wherever another text, such as a summary, quotes the words around them."""
    for start, end, text in reversed(edits):
        left = re.split(f"[{SENTENCE_ENDS}]", old[max(0, start - CONTEXT) : start])[-1]
        right = re.split(f"[{SENTENCE_ENDS}]", old[end : end + CONTEXT])[0]
        before, after = left + old[start:end] + right, left + text + right
        is_made_already = before in after and after in quoting
        if (left or right or len(before) > CONTEXT) and not is_made_already:
            quoting = quoting.replace(before, after)
        old = old[:start] + text + old[end:]
    return quoting
