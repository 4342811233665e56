"""Converts between a judgment and the workflow's view of it."""

from annotate.formats.judgments.judgment import Judgment, Sentence
from annotate.projects.documents import Document
from inference.errors import Message
from inference.predicate.segmenting import fragments
from inference.predicate.units import Example, Unit

NO_FACTS = Message(
    en="No facts section was found, so the whole text was taken.",
    zh="未找到事实部分，已采用全文。",
)


def is_named(document: str, source: str) -> bool:
    """A name tells loose sentences apart, unless it is only that of their file."""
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
    )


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
