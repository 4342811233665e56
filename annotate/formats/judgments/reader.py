"""Judgments from records, each of which is a whole judgment or one sentence of one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from annotate.formats.files import Refusal
from annotate.formats.judgments.facts import all_sentences, find_facts
from annotate.formats.judgments.judgment import SENTENCES_PER_PART, Judgment, Sentence
from annotate.formats.names import stem_of
from annotate.formats.record import Record, convert
from annotate.formats.text import check_characters, clean_lines, line_at
from inference.errors import WenmaiError
from inference.predicate.segmenting import Span
from inference.predicate.units import Unit, check_length, validate

MAX_JUDGMENT_LENGTH = 1_000_000
MAX_TITLE_LENGTH = 120
UNTITLED_LENGTH = 30
THROUGH_CASE_NUMBER = re.compile(r"[^。，]{0,90}?[（(〔\[]\d{4}[）)〕\]][^。，\s]{2,24}?[号號]")
OWN_FIELDS = ("document", "units", "start")


def to_judgments(
    records: Iterable[Record | Refusal], *, with_labels: bool
) -> Iterator[Judgment | Refusal]:
    """Sentences in a row that name the same document are one judgment."""
    pieces = convert(_by_line(records), partial(_pieces, with_labels=with_labels))
    gathering: Judgment | None = None
    for piece in pieces:
        if isinstance(piece, Refusal):
            yield piece
        elif gathering is None or not _continues(gathering, piece):
            yield from filter(None, [gathering])
            gathering = piece
        elif len(gathering.sentences) < SENTENCES_PER_PART and (
            not piece.metadata or piece.metadata == gathering.metadata
        ):
            gathering = replace(gathering, sentences=[*gathering.sentences, *piece.sentences])
        else:
            yield gathering
            gathering = replace(piece, part=gathering.part + 1)
    yield from filter(None, [gathering])


def _continues(judgment: Judgment, piece: Judgment) -> bool:
    is_labelled = {other.sentences[0].units is not None for other in (judgment, piece)}
    are_loose = not judgment.text and not piece.text
    return are_loose and judgment.document == piece.document and len(is_labelled) == 1


def _by_line(records: Iterable[Record | Refusal]) -> Iterator[Record | Refusal]:
    """Where a text file holds a sentence a line, a bad line need not take the others with it."""
    for record in records:
        if isinstance(record, Record) and not record.number and record.file.options.take == "lines":
            for number, line in enumerate(record.text.splitlines(), 1):
                if clean_lines(line):
                    yield Record(record.file, {"text": line}, place=line_at(number))
        else:
            yield record


def _pieces(record: Record, *, with_labels: bool) -> Iterator[Judgment]:
    fields, text = record.fields, record.text
    if len(text) > MAX_JUDGMENT_LENGTH:
        raise WenmaiError(
            f"The judgment has {len(text):,} characters; the limit is {MAX_JUDGMENT_LENGTH:,}.",
            f"该文书有 {len(text):,} 字，上限为 {MAX_JUDGMENT_LENGTH:,} 字。",
        )
    is_by_line = record.file.options.take == "lines"
    name = (
        str(fields["document"])
        if type(fields.get("document")) is int
        else record.string("document")
    )
    blank = Judgment(
        source=record.source,
        stem=stem_of(record.file.name),
        document=name or record.file.name,
        title=(record.title or name or record.file.name)[:MAX_TITLE_LENGTH],
        sentences=[],
        metadata=record.metadata(without=OWN_FIELDS),
    )
    if "units" in fields or (name and not is_by_line and len(all_sentences(text)) == 1):
        yield replace(blank, sentences=[_sentence(record, with_labels=with_labels)])
    elif is_by_line:
        yield from (replace(blank, sentences=[_checked(Sentence(s))]) for s in clean_lines(text))
    else:
        name = name or record.string("案号") or record.source
        yield from _whole(record, replace(blank, document=name))


def _sentence(record: Record, *, with_labels: bool) -> Sentence:
    """Its text is kept to the character, since offsets point into it."""
    start, listed = record.fields.get("start"), record.fields.get("units")
    start = start if type(start) is int and 0 <= start <= MAX_JUDGMENT_LENGTH else None
    sentence = _checked(Sentence(record.text, start))
    if listed is None or not with_labels:
        return sentence
    if not isinstance(listed, list):
        raise WenmaiError("“units” must be a list.", "“units”必须是列表。")
    units = [Unit.from_dict(unit) for unit in listed]
    units = units if any(unit.head for unit in units) else []
    validate(units, len(sentence.text))
    return replace(sentence, units=units)


def _checked(sentence: Sentence) -> Sentence:
    check_length(sentence.text)
    check_characters(sentence.text, "The sentence", "句子")
    return sentence


def _whole(record: Record, blank: Judgment) -> Iterator[Judgment]:
    for number, line in enumerate(record.text.splitlines(), 1):
        check_characters(line, f"Line {number} of the text", f"正文第 {number} 行")
    text, take = "\n".join(clean_lines(record.text)), record.file.options.take
    spans = [] if take == "whole" else find_facts(text, is_open=record.text_column == "fact")
    if not spans and (take == "facts" or not text):
        raise WenmaiError(
            "No facts section was found: nothing opens with 经审理查明, …指控 or the like. To take "
            "the whole text, choose that on the upload page, or add --take facts-or-whole.",
            "未找到事实部分：没有以“经审理查明”“……指控”等开头的内容。"
            "如需采用全文，请在上传页面中选择，或加上 --take facts-or-whole。",
        )
    heading = THROUGH_CASE_NUMBER.match(text)
    title = record.title or " ".join((heading[0] if heading else text[:UNTITLED_LENGTH]).split())
    whole = replace(
        blank, title=title[:MAX_TITLE_LENGTH], lacks_facts=not spans and take != "whole"
    )
    yield from _parts(whole, text, spans or all_sentences(text))


def _parts(whole: Judgment, text: str, spans: list[Span]) -> Iterator[Judgment]:
    groups = [
        spans[at : at + SENTENCES_PER_PART] for at in range(0, len(spans), SENTENCES_PER_PART)
    ]
    cuts = [0, *(group[0][0] for group in groups[1:]), len(text)]
    for at, group in enumerate(groups):
        yield replace(
            whole,
            sentences=[_checked(Sentence(text[start:end], start)) for start, end in group],
            part=at + 1,
            text=text[cuts[at] : cuts[at + 1]],
            offset=cuts[at],
            metadata={} if at else whole.metadata,
        )
