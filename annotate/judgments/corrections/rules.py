"""What each step of a correction does to a judgment's words, sentences and chosen passages."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import accumulate, pairwise
from typing import Any

from annotate.formats.judgments.selection import sentences_in, tidy
from annotate.formats.pseudonyms.replacing import Replacement, applied, clipped
from annotate.judgments.corrections import units
from annotate.judgments.documents import is_named, to_document, to_judgment
from annotate.messages import tr
from annotate.projects.corrections import (
    Change,
    Changed,
    TextRules,
    Whole,
    describe_mask,
    masked,
    unknown_step,
)
from annotate.projects.documents import Document, Json
from annotate.projects.edits import Edit, edits_between, edits_of_mask
from inference.errors import Message, WenmaiError
from inference.predicate.segmenting import Offsets, fragments
from inference.predicate.units import check_length

MAX_SENTENCES = 1000  # of one item, since every save stores the labels of all
ADDED = tr("A passage was added.")
DROPPED = tr("A passage was dropped, with any labels on it.")


class JudgmentText(TextRules):
    segment_name = "sentence"
    open_actions = ("split", "join", "add", "drop")

    def __init__(self, *, split_units: bool = True) -> None:
        self.split_units = split_units

    def segments(self, content: Json) -> list[str]:
        return [sentence["text"] for sentence in content["sentences"]]

    def apply(self, content: Json, step: Json) -> Changed:
        body = Body.of(content)
        match step:
            case {"action": "rewrite", "number": number, "text": text}:
                return _rewrite(body, number, text, self.split_units)
            case {"action": "mask"}:
                return _mask(body, step)
            case {"action": "pseudonymise", "edits": edits, "document": name}:
                return _pseudonymise(body, edits, name)
            case {"action": "split", "number": number, "offset": offset}:
                return _split(body, number, offset)
            case {"action": "join", "number": number}:
                return _join(body, number)
            case {"action": "add", "start": start, "end": end}:
                spans = step.get("sentences") or _adding(body, body.passage(start, end))
                pairs = [(first, last) for first, last in spans]
                changed = body.recut(pairs, ADDED, split_units=self.split_units)
                return replace(changed, settled={"sentences": [list(span) for span in spans]})
            case {"action": "drop", "start": start, "end": end}:
                return _drop(body, body.passage(start, end))
            case {"action": "shift", "offset": offset}:
                return _shift(body, offset)
        raise unknown_step()

    def rewritten(self, document: Document, change: Change) -> Document:
        sentences = self.segments(change.content)
        if len(sentences) > MAX_SENTENCES:
            limit = MAX_SENTENCES
            raise WenmaiError(tr("An item can have at most {limit} sentences.", limit=limit))
        for text in sentences:
            check_length(text)
        labels: Json = {"sentences": [{"units": []} for _ in sentences]}
        after = to_document(to_judgment(replace(document, content=change.content, labels=labels)))
        return replace(after, title=document.title, content=change.content, labels=None)

    def whole(self, content: Json) -> Whole | None:
        return Whole(content["text"], Body.of(content).spans) if content["text"] else None

    def continues(self, first: Document, second: Document) -> bool:
        name, part = first.content["document"], first.content["part"]
        is_one_text = bool(first.content["text"]) or is_named(name, first.source)
        return is_one_text and (name, part + 1) == (
            second.content["document"],
            second.content["part"],
        )

    def steps_to_follow(self, first: Json, second: Json) -> list[Json]:
        offset = first["offset"] + len(first["text"])
        has_moved = first["text"] and offset != second["offset"]
        return [{"action": "shift", "offset": offset}] if has_moved else []


@dataclass(frozen=True)
class Body:
    """A judgment's content as one text with its sentences' spans. Loose ones are run together."""

    content: Json
    text: str
    spans: list[Offsets]

    @classmethod
    def of(cls, content: Json) -> "Body":
        texts = [sentence["text"] for sentence in content["sentences"]]
        if not content["text"]:
            ends = accumulate(map(len, texts), initial=0)
            return cls(content, "".join(texts), list(pairwise(ends)))
        starts = [sentence["start"] - content["offset"] for sentence in content["sentences"]]
        spans = [(start, start + len(text)) for start, text in zip(starts, texts, strict=True)]
        return cls(content, content["text"], spans)

    def span(self, number: int) -> Offsets:
        size = len(self.spans)
        if not 1 <= number <= size:
            raise WenmaiError(
                tr("There is no sentence {number}: the text has {size}.", number=number, size=size)
            )
        return self.spans[number - 1]

    def passage(self, start: int, end: int) -> Offsets:
        if not self.content["text"]:
            raise WenmaiError(
                tr("These sentences came without their judgment, so there is no passage to choose.")
            )
        if passages := tidy(self.text, [(start, end)]):
            return passages[0]
        raise WenmaiError(tr("The passage holds no text."))

    def pieces(self) -> list[str]:
        """What stands before the first sentence, that sentence, what follows it, and so on."""
        edges = [0, *(edge for span in self.spans for edge in span), len(self.text)]
        return [self.text[start:end] for start, end in pairwise(edges)]

    def reworded(self, pieces: Sequence[str]) -> Json:
        if not all(text.strip() for text in pieces[1::2]):
            raise _empty()
        edges = list(accumulate(map(len, pieces)))
        spans = list(zip(edges[0:-1:2], edges[1::2], strict=True))
        starts = [
            _plus(sentence["start"], new[0] - old[0])
            for sentence, old, new in zip(self.content["sentences"], self.spans, spans, strict=True)
        ]
        return self._content("".join(pieces), spans, starts)

    def recut(
        self, spans: list[Offsets], description: Message, *, split_units: bool = False
    ) -> Changed:
        starts = [self._place(start) for start, _ in spans]
        carry = partial(
            units.recut, text=self.text, old=self.spans, new=spans, split_units=split_units
        )
        return Changed(self._content(self.text, spans, starts), description, carry)

    def _place(self, at: int) -> int | None:
        """In the whole judgment, if that is known."""
        if self.content["text"]:
            return int(self.content["offset"] + at)
        index = bisect_right(self.spans, at, key=lambda span: span[0]) - 1
        return _plus(self.content["sentences"][index]["start"], at - self.spans[index][0])

    def _content(self, text: str, spans: Sequence[Offsets], starts: Sequence[int | None]) -> Json:
        cuts: Mapping[str, list[int]] = {s["text"]: s["cuts"] for s in self.content["sentences"]}
        sentences = [
            {
                "text": (words := text[slice(*span)]),
                "start": start,
                "cuts": cuts[words] if words in cuts else [at for at, _ in fragments(words)[1:]],
            }
            for span, start in zip(spans, starts, strict=True)
        ]
        return self.content | {"text": self.content["text"] and text, "sentences": sentences}


def _plus(start: int | None, by: int) -> int | None:
    return None if start is None else max(0, start + by)


def _empty() -> WenmaiError:
    return WenmaiError(tr("That would leave a sentence without text."))


def _rewrite(body: Body, number: int, text: str, split_units: bool) -> Changed:
    old, pieces = body.text[slice(*body.span(number))], body.pieces()
    pieces[2 * number - 1] = text
    edit = units.SentenceEdit(old, text, edits_between(old, text))
    return Changed(
        body.reworded(pieces),
        tr("The words of sentence {number} changed.", number=number),
        partial(units.rewrite, at=number - 1, edit=edit, split_units=split_units),
    )


def _mask(body: Body, step: Json) -> Changed:
    old, pieces = step["old"], body.pieces()
    count = sum(piece.count(old) for piece in pieces)
    if body.content["text"] and count < body.text.count(old):
        raise WenmaiError(
            tr(
                "In one place these words run across a sentence's edge. Join the sentences "
                "there, or add the rest of the passage, first."
            )
        )
    edits = {at: edits_of_mask(text, old, step["new"]) for at, text in enumerate(pieces[1::2])}
    name = masked(body.content["document"], [step])
    return Changed(
        body.reworded(masked(pieces, [step])) | {"document": name},
        describe_mask(count),
        partial(units.reword, edits={at: found for at, found in edits.items() if found}),
    )


def _pseudonymise(body: Body, edits: Sequence[Sequence[Any]], name: str) -> Changed:
    found = [Replacement(start, end, new, "", "") for start, end, new in edits]
    spans = pairwise(accumulate(map(len, pieces := body.pieces()), initial=0))
    inside = [clipped(found, *span) for span in spans]
    moves = {at: [Edit(*one[:3]) for one in some] for at, some in enumerate(inside[1::2]) if some}
    return Changed(
        body.reworded(list(map(applied, pieces, inside))) | {"document": name},
        tr("Names and numbers were replaced (places in the text: {count}).", count=len(edits)),
        partial(units.reword, edits=moves),
    )


def _split(body: Body, number: int, offset: int) -> Changed:
    start, end = body.span(number)
    first, second = body.text[start:end][:offset].rstrip(), body.text[start:end][offset:].lstrip()
    if not (first and second):
        raise _empty()
    spans = list(body.spans)
    spans[number - 1 : number] = [(start, start + len(first)), (end - len(second), end)]
    description = tr("Sentence {number} was split in two.", number=number)
    return body.recut(spans, description)


def _join(body: Body, number: int) -> Changed:
    gap = body.text[body.span(number)[1] : body.span(number + 1)[0]]
    if gap.strip():
        raise WenmaiError(tr("Text that is left out stands between these sentences. Add it first."))
    if gap.splitlines() not in ([], [gap]):  # a sentence is one line, in an export too
        pieces = body.pieces()
        pieces[2 * number] = ""
        body = Body.of(body.reworded(pieces))
    spans = list(body.spans)
    spans[number - 1 : number + 1] = [(spans[number - 1][0], spans[number][1])]
    return body.recut(
        spans,
        tr("Sentence {number} was joined with the next.", number=number),
    )


@lru_cache(maxsize=2)
def _sentences_of(text: str) -> list[Offsets]:
    return sentences_in(text, [(0, len(text))])


def _adding(body: Body, passage: Offsets) -> list[Offsets]:
    """The sentences afterwards. Added words join the rest of their sentence, if that is chosen."""
    spans = set(body.spans)
    for start, end in _sentences_of(body.text):
        if start >= passage[1] or end <= passage[0]:
            continue
        inside = sorted(span for span in spans if span[0] < end and start < span[1])
        for before, after in pairwise([None, *inside, None]):
            left, right = before[1] if before else start, after[0] if after else end
            first, last = max(left, passage[0]), min(right, passage[1])
            if first >= last or not body.text[first:last].strip():
                continue
            first, last = tidy(body.text, [(first, last)])[0]
            meets_left = before and not body.text[left:first].strip()
            meets_right = after and not body.text[last:right].strip()
            reach = (left if meets_left else first), (right if meets_right else last)
            met = {span for span in spans if reach[0] == span[1] and meets_left}
            met |= {span for span in spans if reach[1] == span[0] and meets_right}
            edges = [first, last, *(edge for span in met for edge in span)]
            spans = spans - met | {(min(edges), max(edges))}
    return sorted(spans)


def _drop(body: Body, passage: Offsets) -> Changed:
    spans = []
    for start, end in body.spans:
        if end <= passage[0] or passage[1] <= start:
            spans.append((start, end))
        else:
            rest = [(start, max(start, passage[0])), (min(end, passage[1]), end)]
            spans += tidy(body.text, rest)
    return replace(body.recut(spans, DROPPED), is_loss=spans != body.spans)


def _shift(body: Body, offset: int) -> Changed:
    by = offset - body.content["offset"]
    sentences = [one | {"start": one["start"] + by} for one in body.content["sentences"]]
    return Changed(
        body.content | {"offset": offset, "sentences": sentences},
        tr("Its place in the judgment moved with an earlier part's change."),
    )
