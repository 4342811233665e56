"""A judgment's sentences as other programs get them, before the tagger adds their units."""

from collections.abc import Iterable, Iterator

from annotate.formats.judgments.judgment import Judgment
from annotate.formats.judgments.offsets import OriginalText
from annotate.projects.documents import Json


def sentence_lines(judgments: Iterable[Judgment]) -> Iterator[tuple[Judgment, Json]]:
    """`start` and `end` count in the record's own text. A loose sentence may have none."""
    original: OriginalText | None = None
    for judgment in judgments:
        if judgment.selection:
            original = OriginalText(judgment.original, judgment.selection.text)
        for sentence in judgment.sentences:
            line: Json = {"text": sentence.text}
            if sentence.start is not None:
                span = sentence.start, sentence.start + len(sentence.text)
                found = original.find(*span) if original and judgment.text else span
                line["start"], line["end"] = found or (None, None)
            yield judgment, line
