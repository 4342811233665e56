"""Converts between a judgment and the workflow's view of it."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import pairwise

from annotate.formats.judgments.facts import all_sentences
from annotate.formats.judgments.judgment import Judgment, Sentence
from annotate.formats.judgments.reader import parts_of
from annotate.formats.judgments.sections import NAMES
from annotate.formats.judgments.selection import Selection, tidy
from annotate.messages import tr
from annotate.projects.documents import Document, Section, Sheet, Spans
from inference.errors import WenmaiError
from inference.predicate.segmenting import fragments
from inference.predicate.units import Example, Unit

NO_FACTS = tr("No facts section was found, so the whole text was taken.")


def is_named(document: str, source: str) -> bool:
    """Whether loose sentences have a document name other than their file's name."""
    return source.rsplit(":", 1)[0] != document


def to_document(judgment: Judgment) -> Document:
    sentences = [
        {"text": one.text, "start": one.start, "cuts": [at for at, _ in fragments(one.text)[1:]]}
        for one in judgment.sentences
    ]
    texts = [sentence.text for sentence in judgment.sentences]
    labels = [
        {"units": [unit.to_dict() for unit in one.units], "accepted": True}
        for one in judgment.sentences
        if one.units is not None
    ]
    has_name = not judgment.text and is_named(judgment.document, judgment.source)
    sheet = JudgmentSheet.of(judgment, judgment.selection) if judgment.selection else None
    return Document(
        source=judgment.source,
        stem=judgment.stem,
        title=judgment.title if judgment.part == 1 else f"{judgment.title} ({judgment.part})",
        size=len(sentences),
        content={
            "document": judgment.document,
            "part": judgment.part,
            "text": judgment.text,
            "offset": judgment.offset,
            "sentences": sentences,
        },
        original="",
        labels={"sentences": labels} if labels else None,
        metadata=judgment.metadata,
        identity=[has_name and judgment.document, judgment.part, judgment.text, texts],
        note=NO_FACTS if judgment.lacks_facts else None,
        part=judgment.split,
        warnings=judgment.warnings,
        left_out=sheet.whole.left_out if sheet else judgment.left_out,
        sheet=sheet,
        is_sequel=bool(judgment.text) and judgment.part > 1,
    )


@dataclass(frozen=True, kw_only=True)
class JudgmentSheet(Sheet):
    whole: Judgment  # its `left_out` is only what is not in the text at all
    selection: Selection

    @classmethod
    def of(cls, first: Judgment, selection: Selection) -> "JudgmentSheet":
        unchosen = selection.left_out()
        return cls(
            text=selection.text,
            sections=[Section(one.start, NAMES[one.label]) for one in selection.sections],
            passages=selection.passages,
            unchosen=unchosen,
            whole=replace(first, left_out=first.left_out[: len(first.left_out) - len(unchosen)]),
            selection=selection,
        )

    def sentences(self) -> Spans:
        return all_sentences(self.text)

    def recut(self, sentences: Spans) -> list[Document]:
        spans = [span for one in sentences for span in tidy(self.text, [one])]
        if any(before[1] > after[0] for before, after in pairwise(spans)):
            raise WenmaiError(tr("The chosen sentences must be in order, and must not overlap."))
        chosen = _ByHand.of(self.selection, spans)
        first, *others = parts_of(replace(self.whole, lacks_facts=False), chosen)
        first = replace(first, left_out=[*self.whole.left_out, *first.left_out])
        return [to_document(part) for part in (first, *others)]


@dataclass(frozen=True)
class _ByHand(Selection):
    """Each passage is one sentence, as a person cut it."""

    @classmethod
    def of(cls, found: Selection, spans: Spans) -> "_ByHand":
        """A sentence is one line, so a line break goes where two were joined across it."""
        breaks = [at for span in spans for at in range(*span) if found.text[at] == "\n"]
        edges = pairwise([-1, *breaks, len(found.text)])

        def moved(at: int) -> int:
            return at - bisect_left(breaks, at)

        return cls(
            "".join(found.text[before + 1 : after] for before, after in edges),
            [replace(one, start=moved(one.start), end=moved(one.end)) for one in found.sections],
            [(moved(start), moved(end)) for start, end in spans],
        )

    def sentences(self) -> list[tuple[int, int]]:
        return list(self.passages)


def to_judgment(document: Document) -> Judgment:
    """Of a labelled document."""
    assert document.labels
    content = document.content
    sentences = [
        Sentence(one["text"], one["start"], [Unit.from_dict(unit) for unit in labels["units"]])
        for one, labels in zip(content["sentences"], document.labels["sentences"], strict=True)
    ]
    return Judgment(
        source=document.source,
        stem=document.stem,
        title=document.title,
        metadata=document.metadata,
        document=content["document"],
        part=content["part"],
        text=content["text"],
        offset=content["offset"],
        sentences=sentences,
    )


def to_examples(document: Document) -> list[Example]:
    judgment = to_judgment(document)
    return [Example(one.text, one.units or [], judgment.document) for one in judgment.sentences]
