"""Pseudonyms for the pieces of one judgment, and for records as a file holds them."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from annotate.formats.left_out import LeftOut
from annotate.formats.names import safe_stem
from annotate.formats.pseudonyms.replacing import Pseudonyms, Replacement, Wishes, clipped
from annotate.formats.record import Record
from annotate.judgments.corrections.rules import Body
from annotate.judgments.documents import is_named
from annotate.projects.corrections import TextRules, masked
from annotate.projects.documents import Document, Json
from annotate.projects.edits import Edit, moved
from annotate.projects.pseudonyms import Pseudonymised, PseudonymRules, masks_of

NUMBERED = re.compile(r"(.*?)( \(\d+\)|)", re.DOTALL)  # a piece's title


class JudgmentPseudonyms(PseudonymRules):
    def __init__(self, text: TextRules) -> None:
        self._text = text

    def replace(
        self, pieces: Sequence[Document], wishes: Wishes, *, also: Sequence[str] = ()
    ) -> Pseudonymised:
        whole = "".join(piece.content["text"] for piece in pieces)
        texts = [whole] if whole else [s for p in pieces for s in self._text.segments(p.content)]
        pseudonyms = Pseudonyms(texts, [*map(_about, pieces), also], wishes)
        name, done = _name(pieces[0], texts, pseudonyms), Pseudonymised([], [], pseudonyms)
        passed, masks = 0, masks_of(pseudonyms)
        for piece in pieces:
            if whole:
                span = passed, (passed := passed + len(piece.content["text"]))
                found = clipped(pseudonyms.replacements(whole), *span)
            else:
                found = list(_in_sentences(Body.of(piece.content), pseudonyms))
            edits = [[one.start, one.end, one.new] for one in found]
            steps = [{"action": "pseudonymise", "edits": edits, "document": name, "masks": masks}]
            if done.documents:
                steps += self._text.steps_to_follow(done.documents[-1].content, piece.content)
            done.steps.append(steps)
            done.documents.append(self._after(piece, steps, pseudonyms))
        return done

    def _after(self, piece: Document, steps: list[Json], pseudonyms: Pseudonyms) -> Document:
        def pieces(left_out: Sequence[LeftOut]) -> list[LeftOut]:
            return [replace(one, text=pseudonyms.replaced(one.text)) for one in left_out]

        change = self._text.change(piece.content, steps)
        source, (title, number) = pseudonyms.replaced(piece.source), _title(piece)
        labels = piece.labels and change.carry(piece.labels).labels
        sheet = piece.sheet and replace(
            piece.sheet,
            unchosen=pieces(piece.sheet.unchosen),
            replacements=pseudonyms.replacements(piece.sheet.text),
        )
        return replace(
            piece,
            source=source,
            stem=safe_stem(pseudonyms.replaced(piece.stem)),
            title=pseudonyms.replaced(title) + number,
            content=change.content,
            identity=self._text.rewritten(replace(piece, source=source), change).identity,
            labels=labels and {"sentences": [s | {"accepted": True} for s in labels["sentences"]]},
            metadata=pseudonyms.replaced(piece.metadata),
            warnings=masked(list(piece.warnings), steps[0]["masks"]),
            left_out=pieces(piece.left_out),
            sheet=sheet,
        )


def _title(piece: Document) -> tuple[str, str]:
    found = NUMBERED.fullmatch(piece.title)
    assert found
    return found[1], found[2]


def _about(piece: Document) -> list[Any]:
    left_out = [*piece.left_out, *(piece.sheet.unchosen if piece.sheet else ())]
    names = [piece.source, piece.stem, _title(piece)[0], piece.content["document"]]
    return [names, piece.metadata, [one.text for one in left_out]]


def _name(first: Document, texts: Sequence[str], pseudonyms: Pseudonyms) -> str:
    """张伟案 and 张强案 must not become one judgment, in a split or in an export."""
    before = first.content["document"]
    name = str(pseudonyms.replaced(before))
    if name == before or not (first.content["text"] or is_named(before, first.source)):
        return name
    digest = hashlib.sha256("".join(pseudonyms.replaced(texts)).encode()).hexdigest()
    return f"{name}#{digest[:8]}"


def _in_sentences(body: Body, pseudonyms: Pseudonyms) -> Iterator[Replacement]:
    for start, end in body.spans:
        for one in pseudonyms.replacements(body.text[start:end]):
            yield one._replace(start=start + one.start, end=start + one.end)


def record_lines(records: Sequence[Record], wishes: Wishes) -> Iterator[tuple[Json, Json]]:
    """Of one judgment's records: each one's new text with its counts, and its other fields."""
    names = [record.string("document") or record.source for record in records]
    fields = [record.other_fields(without=["document"]) for record in records]
    pseudonyms = Pseudonyms([record.text for record in records], [names, fields], wishes)
    shift = 0
    for record, name, before in zip(records, names, fields, strict=True):
        text, after = pseudonyms.replaced(record.text), pseudonyms.replaced(before)
        if "units" in after:
            edits = [Edit(*one[:3]) for one in pseudonyms.replacements(record.text)]
            after["units"] = _moved(after["units"], edits)
            for key, growth in (("start", 0), ("end", len(text) - len(record.text))):
                shift += growth
                after |= {key: after[key] + shift} if type(after.get(key)) is int else {}
        counts = pseudonyms.counts(record.text)
        yield {"document": pseudonyms.replaced(name), "text": text, "counts": counts}, after


def _moved(labels: Any, edits: Sequence[Edit], key: str = "") -> Any:
    """Units as a file has them, with any extra keys."""
    match key, labels:
        case "start" | "end", int(at):
            return moved(at, edits, is_end=True)
        case "head" | "span", [int(start), int(end)]:
            return [moved(start, edits, is_end=False), moved(end, edits, is_end=True)]
        case _, list():
            return [_moved(one, edits) for one in labels]
        case _, dict():
            return {name: _moved(one, edits, name) for name, one in labels.items()}
    return labels
