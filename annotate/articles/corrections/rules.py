"""What each step of a correction does to an article."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial, reduce

from annotate.articles import summaries
from annotate.articles.corrections import files, trees
from annotate.articles.corrections.segments import Shift, carry_segments
from annotate.articles.documents import to_article, to_document
from annotate.formats.article import Article
from annotate.formats.rs3.structure import is_rs3
from annotate.messages import tr
from annotate.projects.corrections import (
    Carried,
    Change,
    Changed,
    TextRules,
    describe_mask,
    masked,
    unknown_step,
)
from annotate.projects.documents import Document, Json
from annotate.projects.edits import Edit, edits_between, edits_of_mask, is_rewritten, requote
from inference.errors import Message, WenmaiError
from inference.schemes import Scheme

HEADINGS = {
    "title": tr("The title was corrected."),
    "dateline": tr("The dateline was corrected."),
}


@dataclass(frozen=True, kw_only=True)
class Shifted(Changed):
    shift: Shift


class ArticleText(TextRules):
    segment_name = "paragraph"

    def __init__(self, scheme: Scheme) -> None:
        self._scheme = scheme

    def segments(self, content: Json) -> list[str]:
        return list(content["paragraphs"])

    def headings(self, content: Json) -> dict[str, str]:
        return {field: content[field] for field in HEADINGS}

    def apply(self, content: Json, step: Json) -> Shifted:
        changed = self._apply(content, step)
        old, after = content["paragraphs"], changed.content
        shift = Shift(old, after["paragraphs"], _edits(old, step), step["action"] == "mask")

        def carry(labels: Json) -> Carried:
            return (
                carry_segments(labels, shift, self._scheme)
                if "segments" in labels
                else changed.carry(labels)
            )

        if imported := content.get("segments"):
            after = after | {
                "segments": carry({"segments": imported, "nodes": []}).labels["segments"]
            }
        return Shifted(after, changed.description, carry, changed.requote, shift=shift)

    def _apply(self, content: Json, step: Json) -> Changed:
        """As it is for a tree of paragraphs."""
        match step:
            case {"action": "rewrite", "field": field, "text": text} if field in HEADINGS:
                return _rewrite_heading(content, field, text.strip())
            case {"action": "rewrite", "number": number, "text": text}:
                return _rewrite(content, number, text.strip())
            case {"action": "mask", "old": old}:
                return _mask(content, step, sum(text.count(old) for text in content["paragraphs"]))
            case {"action": "split", "number": number, "offset": offset}:
                return _split(content, number, offset, self._scheme)
            case {"action": "join", "number": number}:
                return _join(content, number)
        raise unknown_step()

    def rewritten(self, document: Document, change: Change) -> Document:
        before = to_article(replace(document, labels=None), self._scheme)
        article = to_article(
            replace(document, content=change.content, labels=None), self._scheme
        ).checked()
        after = to_document(
            replace(article, original=_original(before, article, change, document.size))
        )
        is_retitled = document.title != to_document(before).title
        return replace(after, title=document.title) if is_retitled else after


def _original(before: Article, article: Article, change: Change, size: int) -> str:
    """The imported file with the new words, if it can still serve."""
    if is_rs3(article.original):
        shifts = [step.shift for step in change.done if isinstance(step, Shifted)]
        move = partial(reduce, lambda offset, shift: shift.move(offset), shifts)
        return files.correct_rs3(before, article, move, change.requote)
    # MCDTB's rows number its paragraphs, so it serves only while those stay.
    keeps_paragraphs = all(len(step.content["paragraphs"]) == size for step in change.done)
    is_usable = article.original and keeps_paragraphs
    return files.correct_mcdtb(article, change.requote) if is_usable else ""


def _edits(paragraphs: list[str], step: Json) -> dict[int, list[Edit]]:
    """Of a step that fits, by paragraph."""
    match step:
        case {"action": "rewrite", "field": field} if field in HEADINGS:
            return {}
        case {"action": "rewrite", "number": number, "text": text}:
            return {number: edits_between(paragraphs[number - 1], text.strip())}
        case {"action": "mask", "old": old, "new": new}:
            return {n: edits_of_mask(text, old, new) for n, text in enumerate(paragraphs, 1)}
        case {"action": "split", "number": number, "offset": offset}:
            text = paragraphs[number - 1]
            start, end = len(text[:offset].rstrip()), len(text) - len(text[offset:].lstrip())
            return {number: [Edit(start, end, "")] if start < end else []}
    return {}


def _paragraph(content: Json, number: int) -> str:
    size = len(content["paragraphs"])
    if not 1 <= number <= size:
        raise WenmaiError(
            tr("There is no paragraph {number}: the article has {size}.", number=number, size=size)
        )
    return str(content["paragraphs"][number - 1])


def _spliced(content: Json, number: int, count: int, new: list[str]) -> Json:
    if not all(text.strip() for text in new):
        raise WenmaiError(
            tr("That would leave a paragraph without text. Join it to a neighbour instead.")
        )
    old = content["paragraphs"]
    return content | {"paragraphs": [*old[: number - 1], *new, *old[number - 1 + count :]]}


def _reworded(
    content: Json,
    description: Message,
    follow: Callable[[str], str],
    *,
    old: str = "",
    touched: bool = False,
) -> Changed:
    """The tree stays, and a person's summaries follow the words. `old` is what was rewritten."""

    def corrected(text: str | None) -> str | None:
        return text and follow(text)

    def reword(texts: Json) -> Json:
        topics = list(map(corrected, texts["topics"]))
        return {
            "topics": topics,
            "lead": corrected(texts["lead"]),
            "abstract": corrected(texts["abstract"]),
        }

    def carry(labels: Json) -> Carried:
        now = "\n".join([*(content[field] for field in HEADINGS), *content["paragraphs"]])
        reworded = summaries.carried(labels, reword)
        return Carried(summaries.without_deleted(reworded, old, now), touched)

    return Changed(content, description, carry, follow)


def _rewrite_heading(content: Json, field: str, text: str) -> Changed:
    follow = partial(requote, old=content[field], edits=edits_between(content[field], text))
    return _reworded(content | {field: text}, HEADINGS[field], follow, old=content[field])


def _rewrite(content: Json, number: int, text: str) -> Changed:
    old = _paragraph(content, number)
    edits = edits_between(old, text)
    return _reworded(
        _spliced(content, number, 1, [text]),
        tr("The words of paragraph {number} changed.", number=number),
        partial(requote, old=old, edits=edits),
        old=old,
        touched=is_rewritten(old, edits),
    )


def _mask(content: Json, step: Json, count: int) -> Changed:
    follow = partial(masked, masks=[step])
    paragraphs = follow(content["paragraphs"])
    after = _spliced(content, 1, len(paragraphs), paragraphs)
    headings = {field: follow(content[field]) for field in HEADINGS}
    return _reworded(after | headings, describe_mask(count), follow)


def _split(content: Json, number: int, offset: int, scheme: Scheme) -> Changed:
    text = _paragraph(content, number)
    halves = [text[:offset].rstrip(), text[offset:].lstrip()]
    return Changed(
        _spliced(content, number, 1, halves),
        tr("Paragraph {number} was split in two.", number=number),
        partial(trees.split, number=number, halves=halves, scheme=scheme),
    )


def _join(content: Json, number: int) -> Changed:
    text = _paragraph(content, number) + _paragraph(content, number + 1)
    return Changed(
        _spliced(content, number, 2, [text]),
        tr("Paragraph {number} was joined with the next.", number=number),
        partial(trees.join, number=number),
    )
