"""Text files that hold one article a line, as classification corpora do."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from statistics import median

from annotate.formats.files import Reader, Refusal, Source
from annotate.formats.layout.joining import ends_sentence
from annotate.formats.record import Record
from annotate.formats.text import clean_line, clean_lines, line_at
from annotate.messages import tr
from inference.discourse.trees.segments import MAX_UNITS
from inference.errors import Message, WenmaiError

LABEL = r"[^\s，。！？：:、.．（(]{1,30}"
LABEL_FIRST = re.compile(
    rf"(?P<label>{LABEL}) *\t\s*(?P<text>.+)|__label__(?P<tag>\S+)[\s,]+(?P<rest>.+)"
)
LABEL_LAST = re.compile(rf"(?P<text>.+)\t *(?P<label>{LABEL})")
LONG_LINE = 300  # characters: few articles have paragraphs that long throughout
MANY_LINES = 150  # few articles have more paragraphs
TAKEN_BY_LINE = tr(
    "Every line has a label and a tab, so each line was read as an article. If they are the "
    "paragraphs of one article, turn off “one article a line”."
)
LOOKS_BY_LINE = tr(
    "This file was read as one article, but its lines look like whole articles. If they are, "
    "turn on “one article a line”."
)


def by_line(source: Source, read: Reader[Record]) -> Iterator[Record | Refusal]:
    """For a long file, the decision is made from its opening."""
    if source.suffix == ".txt" and source.is_long:
        is_asked = source.options.article_per_line
        if is_asked or (is_asked is None and _are_labelled(clean_lines(source.opening)[:-1])):
            return _lines(Record(source, {}), [] if is_asked else [TAKEN_BY_LINE], source.lines())
    return _divide(read(source))


def _divide(records: Iterable[Record | Refusal]) -> Iterator[Record | Refusal]:
    """A record that is a whole file becomes one a line, if that is asked for or plain to see."""
    for record in records:
        if isinstance(record, Refusal) or record.number:
            yield record
        elif (is_asked := record.file.options.article_per_line) is not None:
            yield from _lines(record, []) if is_asked else [record]
        elif record.file.suffix != ".txt":
            yield record
        elif _are_labelled(lines := clean_lines(record.fields["text"])):
            yield from _lines(record, [TAKEN_BY_LINE])
        elif not _look_like_articles(lines):
            yield record
        elif len(record.prose().paragraphs) > MAX_UNITS:
            yield Refusal(record.file.name, _too_many_lines())
        else:
            yield replace(record, warnings=[*record.warnings, LOOKS_BY_LINE])


def _too_many_lines() -> WenmaiError:
    return WenmaiError(
        tr(
            "It has over {limit} paragraphs, the limit for an article. If each is an article, "
            "turn on “one article a line”. Otherwise, divide it.",
            limit=MAX_UNITS,
        )
    )


def _lines(
    record: Record, warnings: list[Message], lines: Iterable[str] | None = None
) -> Iterator[Record]:
    """A record for each line. The first has the whole file's warnings and omissions."""
    left_out, warnings = record.left_out, [*record.warnings, *warnings]
    for number, line in enumerate(lines or record.fields["text"].splitlines(), 1):
        if line := clean_line(line):
            label, text = _label_and_text(line)
            fields = {"paragraphs": [text]} | ({"label": label} if label else {})
            place = line_at(number)
            yield Record(
                record.file,
                fields,
                str(number),
                place,
                left_out=left_out,
                warnings=warnings,
                is_plain=True,
            )
            left_out, warnings = [], []


def _label_and_text(line: str) -> tuple[str, str]:
    if found := LABEL_FIRST.fullmatch(line):
        return found["label"] or found["tag"], found["text"] or found["rest"]
    found = LABEL_LAST.fullmatch(line)
    return (found["label"], found["text"]) if found else ("", line)


def _are_labelled(lines: list[str]) -> bool:
    """Labels that count up from 1 are paragraph numbers."""
    if len(lines) < 2 or not all(_label_and_text(line)[0] for line in lines):
        return False
    return any(_label_and_text(line)[0] != str(number) for number, line in enumerate(lines, 1))


def _look_like_articles(lines: list[str]) -> bool:
    if sum("\t" in line for line in lines) > max(1, len(lines) / 2):  # perhaps under a header
        return True
    if len(lines) < 2 or not ends_sentence(lines[0]):  # it has a title, or is wrapped
        return False
    return len(lines) > MANY_LINES or median(map(len, lines)) >= LONG_LINE
