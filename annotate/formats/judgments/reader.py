"""Judgments from records, each of which is a whole judgment or one sentence of one."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from annotate.formats.files import Refusal
from annotate.formats.judgments.cues import ProjectPhrases
from annotate.formats.judgments.facts import all_sentences, select_facts
from annotate.formats.judgments.judgment import SENTENCES_PER_PART, Judgment, Sentence
from annotate.formats.judgments.selection import Selection
from annotate.formats.names import stem_of
from annotate.formats.options import find_column
from annotate.formats.record import TITLE_COLUMNS, Record, convert, nested_keys, other_keys
from annotate.formats.text import check_characters, clean_lines, line_at
from annotate.messages import tr
from inference.errors import Message, WenmaiError
from inference.predicate.units import Unit, check_length, in_order, validate
from inference.schemes import Scheme

MAX_JUDGMENT_LENGTH = 1_000_000
MAX_TITLE_LENGTH = 120
UNTITLED_LENGTH = 30
THROUGH_CASE_NUMBER = re.compile(r"[^。，]{0,90}?[（(〔\[]\d{4}[）)〕\]][^。，\s]{2,24}?[号號]")
KNOWN_FIELDS = ("document", "units", "start")
# What `wenmai pseudonymise` adds to each line. As metadata, it would keep sentences apart.
PSEUDONYM_FIELDS = ("number", "original_length", "counts")
TAGGING_FIELDS = ("opinions", "starts", "ends", "candidates")  # likewise, of `wenmai heads`
# A model's confidence is no label, and is passed over without a word.
UNIT_KEYS = ("start", "end", "head", "pattern", "event", "arguments", "confidence", "disagreement")
ARGUMENT_KEYS = ("role", "span", "confidence")
NO_ROLES = tr(
    "The file's “arguments” were not read, since the project's scheme has no roles. To keep them, "
    "undo this import, add roles to the scheme and import it again."
)
NO_EVENTS = tr(
    "The file's “event” types were not read, since the project's scheme has none. To keep them, "
    "undo this import, add them to the scheme and import it again."
)
FACTS_COLUMNS = ("fact", "facts", "事实", "犯罪事实", "案件事实", "案情", "基本案情")


def to_judgments(
    records: Iterable[Record | Refusal], *, with_labels: bool, scheme: Scheme
) -> Iterator[Judgment | Refusal]:
    """Sentences in a row that name the same document are one judgment."""
    pieces = convert(_by_line(records), partial(_noted, with_labels=with_labels, scheme=scheme))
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
            gathering = replace(
                gathering,
                sentences=[*gathering.sentences, *piece.sentences],
                left_out=[*gathering.left_out, *piece.left_out],
                warnings=[*gathering.warnings, *piece.warnings],
            )
        else:
            yield gathering
            metadata = piece.metadata or gathering.metadata
            gathering = replace(piece, part=gathering.part + 1, metadata=metadata)
    yield from filter(None, [gathering])


def _continues(judgment: Judgment, piece: Judgment) -> bool:
    if judgment.text or piece.text:
        return False
    first, second = (
        (one.document, one.split, one.sentences[0].units is None) for one in (judgment, piece)
    )
    return first == second


def _by_line(records: Iterable[Record | Refusal]) -> Iterator[Record | Refusal]:
    """Where a text file holds a sentence a line, a bad line need not take the others with it."""
    for record in records:
        if isinstance(record, Record) and not record.place and record.file.options.take == "lines":
            blank = Record(record.file, {}, left_out=record.left_out, warnings=record.warnings)
            for number, line in enumerate(record.text.splitlines(), 1):
                if clean_lines(line):
                    yield replace(blank, fields={"text": line}, place=line_at(number))
                    blank = Record(record.file, {})
        else:
            yield record


def _noted(record: Record, *, with_labels: bool, scheme: Scheme) -> Iterator[Judgment]:
    """Its pieces. The first carries what the file's reader left out or doubted."""
    pieces = _pieces(record, with_labels=with_labels, scheme=scheme)
    if first := next(pieces, None):
        left_out = first.left_out if first.text else record.left_out
        yield replace(first, left_out=left_out, warnings=[*record.warnings, *first.warnings])
    yield from pieces


def _pieces(record: Record, *, with_labels: bool, scheme: Scheme) -> Iterator[Judgment]:
    fields, text = record.fields, record.text
    _check_judgment_length(text)
    is_by_line = record.file.options.take == "lines"
    name = record.string("document")
    is_sentence = "units" in fields or (name and not is_by_line and len(all_sentences(text)) == 1)
    taken: tuple[str, ...] = (*KNOWN_FIELDS, "end") if is_sentence else KNOWN_FIELDS
    taken += PSEUDONYM_FIELDS if fields.keys() >= set(PSEUDONYM_FIELDS) else ()
    taken += TAGGING_FIELDS if is_sentence and "made_by" in fields else ()
    blank = Judgment(
        source=record.source,
        stem=stem_of(record.file.name),
        document=name or record.file.name,
        title=(record.title or name or record.file.name)[:MAX_TITLE_LENGTH],
        sentences=[],
        metadata=record.metadata(without=taken),
        fields=record.other_fields(without=taken if is_sentence else ["document"]),
        split=record.split,
    )
    if is_sentence:
        sentence = _sentence(record, with_labels=with_labels, scheme=scheme)
        warnings = [] if sentence.units is None else _unread(record, scheme)
        yield replace(blank, sentences=[sentence], warnings=warnings)
    elif is_by_line:
        yield from (replace(blank, sentences=[_checked(Sentence(s))]) for s in clean_lines(text))
    else:
        yield from _whole(record, replace(blank, document=name or _name(record)))


def _check_judgment_length(text: str) -> None:
    if len(text) > MAX_JUDGMENT_LENGTH:
        raise WenmaiError(
            tr(
                "The judgment has {count:,} characters; the limit is {limit:,}.",
                count=len(text),
                limit=MAX_JUDGMENT_LENGTH,
            )
        )


def check_text(text: str) -> None:
    """Of a whole judgment."""
    _check_judgment_length(text)
    for number, line in enumerate(text.splitlines(), 1):
        check_characters(line, tr("Line {number} of the text", number=number))


def _name(record: Record) -> str:
    """Its case number, or else its place. Texts pasted without a title all have the same place."""
    column = find_column(record.fields, ["案号"])
    if number := column and record.string(column):
        return number
    if find_column(record.fields, TITLE_COLUMNS) and not record.title:
        digest = hashlib.sha256(record.text.encode(errors="replace")).hexdigest()
        return f"{record.source}#{digest[:8]}"
    return record.source


def _sentence(record: Record, *, with_labels: bool, scheme: Scheme) -> Sentence:
    """Its text is kept to the character, since offsets point into it."""
    start, listed = record.fields.get("start"), record.fields.get("units")
    start = start if type(start) is int and 0 <= start <= MAX_JUDGMENT_LENGTH else None
    sentence = _checked(Sentence(record.text, start))
    if listed is None or not with_labels:
        return sentence
    if not isinstance(listed, list):
        raise WenmaiError(tr("“units” must be a list."))
    units = [Unit.from_dict(unit) for unit in listed]
    units = units if any(unit.head for unit in units) else []
    units = [_in_scheme(unit, scheme) for unit in units]
    validate(units, len(sentence.text), scheme=scheme)
    return replace(sentence, units=units)


def _in_scheme(unit: Unit, scheme: Scheme) -> Unit:
    """Under today's names, and without arguments or an event type if the scheme has none."""

    def current(name: Any) -> Any:
        return scheme.former.get(name, name) if isinstance(name, str) else name

    arguments = unit.arguments and in_order(
        replace(one, role=current(one.role)) for one in unit.arguments
    )
    return replace(
        unit,
        pattern=current(unit.pattern),
        event=current(unit.event) if scheme.events else None,
        arguments=arguments if scheme.roles else None,
    )


def _unread(record: Record, scheme: Scheme) -> list[Message]:
    units, warnings = record.fields["units"], list[Message]()
    for key, labels, reason in (
        ("arguments", scheme.roles, NO_ROLES),
        ("event", scheme.events, NO_EVENTS),
    ):
        is_dropped = not labels and any(unit.get(key) for unit in units)
        if is_dropped and record.report_unread([key]):
            warnings.append(reason)
    arguments = [one for unit in units for one in unit.get("arguments") or ()]
    return warnings + record.report_unread(
        [
            *nested_keys(record.fields, (*KNOWN_FIELDS, "candidates")),
            *other_keys(units, UNIT_KEYS, "units"),
            *other_keys(arguments, ARGUMENT_KEYS, "units.arguments"),
        ]
    )


def _checked(sentence: Sentence) -> Sentence:
    check_length(sentence.text)
    check_characters(sentence.text, tr("The sentence"))
    return sentence


def _whole(record: Record, blank: Judgment) -> Iterator[Judgment]:
    check_text(record.text)
    prose, reading, take = record.prose(), record.file.reading, record.file.options.take
    text = "\n".join(prose.paragraphs)
    check_characters(text, tr("The text"))
    column = (record.text_column or "").rpartition(".")[2]
    selection = select_facts(
        text,
        is_open=bool(find_column([column], FACTS_COLUMNS)),
        phrases=ProjectPhrases(reading.openers, reading.closers),
    )
    lacks_facts = not selection.passages and take == "facts-or-whole"
    if take == "whole" or lacks_facts:
        doubts = selection.doubts if lacks_facts else ()
        selection = replace(selection, passages=[(0, len(text))], doubts=doubts)
    if not text or not (selection.passages or reading.keep_unfound):
        raise WenmaiError(
            tr(
                "No facts section was found: nothing opens with 经审理查明, …指控 or the like. "
                "You can import it again and take the whole text."
            )
        )
    heading = THROUGH_CASE_NUMBER.match(text)
    title = record.title or " ".join((heading[0] if heading else text[:UNTITLED_LENGTH]).split())
    whole = replace(blank, title=title[:MAX_TITLE_LENGTH], lacks_facts=lacks_facts)
    first, *others = parts_of(whole, selection)
    yield replace(first, original=record.text, left_out=[*prose.left_out, *first.left_out])
    yield from others


def parts_of(whole: Judgment, selection: Selection) -> list[Judgment]:
    """A judgment with the sentences of these passages. Without any, it is one empty part."""
    text, spans = selection.text, selection.sentences()
    groups = [
        spans[at : at + SENTENCES_PER_PART] for at in range(0, len(spans) or 1, SENTENCES_PER_PART)
    ]
    cuts = [0, *(group[0][0] for group in groups[1:]), len(text)]
    return [
        replace(
            whole,
            sentences=[_checked(Sentence(text[start:end], start)) for start, end in group],
            part=at + 1,
            text=text[cuts[at] : cuts[at + 1]],
            offset=cuts[at],
            selection=None if at else selection,
            left_out=() if at else selection.left_out(),
            warnings=() if at or whole.lacks_facts else selection.doubts,
        )
        for at, group in enumerate(groups)
    ]
