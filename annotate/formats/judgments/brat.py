"""Reads brat's standoff: a .txt file with a sentence a line, and an .ann file of the same name.

    T1	Head 7 9	缴回
    T2	Argument 4 6	赃物
    E1	Head:T1 patient:T2
    A1	Pattern E1 modified
    #1	AnnotatorNotes E1	unit 0 10

A head is an event's trigger, and its event type is the event's. A note gives a unit's bounds only
where the heads alone would give others. Offsets count from the start of the text.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from annotate.formats import text_file
from annotate.formats.files import Refusal, Source
from annotate.formats.judgments.facts import all_sentences
from annotate.formats.names import stem_of
from annotate.formats.record import Record
from annotate.formats.text import check_parts, line_at, on_one_line
from annotate.messages import tr
from inference.errors import Message, WenmaiError
from inference.messages import listed
from inference.predicate.segmenting import Offsets, overlap
from inference.predicate.units import Argument, Unit, in_order, units_around
from inference.schemes import Scheme

TWINS = {".ann": [".txt"]}
HEAD, ARGUMENT, PATTERN = "Head", "Argument", "Pattern"
NAME = re.compile(r"[^\s:,|]+")  # what brat's files can hold as one
NEW_LINE = re.compile(r"\r\n|\r|\n")
LINE = re.compile(r"[^\r\n]+")
SPAN_LINE = re.compile(r"(T\S+)\s+(\S+) (\d{1,9}) ((?:\d{1,9};\d{1,9} )*)(\d{1,9})(?:\t(.*))?")
EVENT_LINE = re.compile(r"(E\S+)((?:\s+[^\s:]+:[^\s:]+)+)\s*")
PATTERN_LINE = re.compile(rf"[AM]\S+\s+{PATTERN} (E\S+) (\S+)\s*")
UNIT_LINE = re.compile(r"#\S*\s+AnnotatorNotes (E\S+)\tunit (\d{1,9}) (\d{1,9})\s*")
OTHER_LINE = re.compile(r"[RAMN#*]\S*\t.*")
SHOWN = 10  # of the ids that were not read


class TextBound(NamedTuple):
    span: Offsets
    words: str | None  # as the line quotes them, if it does and they are in one piece
    line: int


@dataclass
class Event:
    kind: str
    trigger: str
    links: list[tuple[str, str]]  # a role as it is written, and an id
    line: int


@dataclass
class Standoff:
    """An .ann file's lines, by their ids."""

    spans: dict[str, TextBound] = field(default_factory=dict)
    events: dict[str, Event] = field(default_factory=dict)
    patterns: dict[str, str] = field(default_factory=dict)  # by event, as are the bounds
    bounds: dict[str, Offsets] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    in_pieces: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, text: str) -> "Standoff":
        check_parts(text.count("\n"))
        standoff = cls()
        for number, line in enumerate(NEW_LINE.split(text), 1):
            try:
                standoff._add(line.lstrip(), number)
            except WenmaiError as error:
                raise error.at(line_at(number)) from None
        return standoff

    def _add(self, line: str, number: int) -> None:
        if not line:
            return
        if (key := line.split()[0]) in self.spans or key in self.events:
            raise WenmaiError(tr("The id “{id}” is used twice.", id=key))
        if found := SPAN_LINE.fullmatch(line):
            words = None if found[4] else found[6]
            self.spans[key] = TextBound((int(found[3]), int(found[5])), words, number)
            self.in_pieces += [key] if found[4] else []
        elif found := EVENT_LINE.fullmatch(line):
            (kind, trigger), *links = (link.split(":") for link in found[2].split())
            self.events[key] = Event(kind, trigger, [(role, to) for role, to in links], number)
        elif found := PATTERN_LINE.fullmatch(line):
            self.patterns[found[1]] = found[2]
        elif found := UNIT_LINE.fullmatch(line):
            self.bounds[found[1]] = int(found[2]), int(found[3])
        elif OTHER_LINE.fullmatch(line):
            self.unread.append(key)
        else:
            raise WenmaiError(
                tr("It is not a line of brat's standoff, such as “T1⇥Head 7 9⇥缴回” (⇥ is a tab).")
            )

    def span_of(self, key: str, line: int) -> Offsets:
        """An event that is another's argument stands for its trigger."""
        key = self.events[key].trigger if key in self.events else key
        if key not in self.spans:
            raise WenmaiError(tr("No line has the id “{id}”.", id=key)).at(line_at(line))
        return self.spans[key].span

    def misquoted(self, text: str) -> TextBound | None:
        """The first whose offsets do not give its words in this text."""
        for one in self.spans.values():
            (start, end), words = one.span, one.words
            is_other = words and words.split() != text[start:end].split()
            if is_other or not start < end <= len(text) or not text[start].strip("\r\n"):
                return one
        return None

    def warnings(self) -> Iterator[Message]:
        used = {key for one in self.events.values() for _, key in [("", one.trigger), *one.links]}
        if unread := [key for key in self.spans if key not in used] + self.unread:
            yield tr(
                "Only events, with their arguments and patterns, are read from brat. These "
                "annotations were not ({count} in all): {ids}.",
                count=len(unread),
                ids=listed(unread[:SHOWN]),
            )
        if self.in_pieces:
            yield tr(
                "These spans are in pieces, and each was read from its first to its last: {ids}.",
                ids=listed(self.in_pieces[:SHOWN]),
            )


def role_among(written: str, event: Event, scheme: Scheme) -> str:
    """brat numbers a role that an event has again: agent, agent2. ARG0 and ARG1 are two roles."""
    stems = (written[:end] for end in range(len(written.rstrip("0123456789")), len(written)))
    others = {role for role, _ in event.links}
    known = (stem for stem in stems if stem in others or scheme.current_role(stem))
    return written if scheme.current_role(written) else next(known, written)


def read(source: Source, *, scheme: Scheme) -> Iterable[Record | Refusal]:
    if not (twin := source.twin(".txt")):
        raise WenmaiError(tr("It needs the .txt file of the same name beside it."))
    if not source.data.strip():  # brat makes an empty one for each text that nobody has begun
        return text_file.read(twin)
    standoff = Standoff.of(source.text)
    text = _as_counted(_text_of(twin), standoff)
    has_arguments = any(event.links for event in standoff.events.values())
    heads = sorted(_heads(standoff, scheme), key=attrgetter("span"))
    for first, second in pairwise(heads):
        if overlap(first.span, second.span):
            error = WenmaiError(tr("Its trigger overlaps that of line {line}.", line=first.line))
            raise error.at(line_at(second.line))
    warnings = list(standoff.warnings())
    records, starts = list[Record](), [head.span[0] for head in heads]
    for start, end in _sentences(text, heads):
        inside = heads[bisect_left(starts, start) : bisect_left(starts, end)]
        units = [_to_unit(head, (start, end), warnings) for head in inside]
        units = _with_bounds(text[start:end], units, is_noted=[bool(one.bounds) for one in inside])
        units = units if has_arguments else [replace(unit, arguments=None) for unit in units]
        fields = {
            "document": stem_of(source.name),
            "text": text[start:end],
            "units": [unit.to_dict() for unit in units],
        }
        number = len(records) + 1
        place = tr("Sentence {number}", number=number)
        records.append(Record(source, fields, str(number), place, is_plain=True))
    return [replace(one, warnings=warnings) for one in records[:1]] + records[1:]


def _text_of(twin: Source) -> str:
    try:
        return twin.text
    except WenmaiError as error:
        raise error.at(twin.name) from None


def _as_counted(text: str, standoff: Standoff) -> str:
    """brat counts a carriage return and a byte order mark. An editor may have changed those."""
    plain = NEW_LINE.sub("\n", text)
    forms = (text, plain, plain.replace("\n", "\r\n"))
    for form in (*forms, *(f"\n{form}" for form in forms)):
        if not standoff.misquoted(form):
            return form
    wrong = standoff.misquoted(plain)
    assert wrong
    start, end = wrong.span
    raise WenmaiError(
        tr(
            "At {start}–{end} the .txt file has “{found}”, and not “{words}”. Offsets count "
            "Unicode code points.",
            start=start,
            end=end,
            found=on_one_line(plain[start:end][:20]),
            words=(wrong.words or "")[:20],
        )
    ).at(line_at(wrong.line))


class Head(NamedTuple):
    """In offsets of the whole text."""

    span: Offsets
    pattern: str | None
    event: str | None
    arguments: list[Argument]
    bounds: Offsets | None
    line: int


def _heads(standoff: Standoff, scheme: Scheme) -> Iterator[Head]:
    for key, event in standoff.events.items():
        yield Head(
            span=standoff.span_of(event.trigger, event.line),
            pattern=standoff.patterns.get(key),
            event=None if event.kind == HEAD else event.kind,
            arguments=[
                Argument(role_among(role, event, scheme), standoff.span_of(to, event.line))
                for role, to in event.links
            ],
            bounds=standoff.bounds.get(key),
            line=event.line,
        )


def _sentences(text: str, heads: Sequence[Head]) -> Iterator[Offsets]:
    """A line is cut where a sentence ends, unless an event reaches across or units are noted."""
    crossed = bytearray(len(text))
    for head in heads:
        edges = [*head.span, *(edge for one in head.arguments for edge in one.span)]
        crossed[min(edges) + 1 : max(edges)] = b"\1" * (max(edges) - min(edges) - 1)
    noted = {head.bounds[0] for head in heads if head.bounds}
    for line in LINE.finditer(text):
        if not line[0].strip():
            continue
        cuts = [line.start() + start for start, _ in all_sentences(line[0])[1:]]
        cuts = [cut for cut in cuts if not (crossed[cut] or line.start() in noted)]
        yield from pairwise([line.start(), *cuts, line.end()])


def _to_unit(head: Head, sentence: Offsets, warnings: list[Message]) -> Unit:
    at, end = sentence

    def local(span: Offsets) -> Offsets:
        return span[0] - at, span[1] - at

    inside = [one for one in head.arguments if at <= one.span[0] and one.span[1] <= end]
    kept = [one for one in inside if not overlap(one.span, head.span)]
    if len(kept) < len(head.arguments):
        warnings.append(
            tr(
                "Line {line}: An argument that is on another line of the text than its head, or "
                "that holds its head, was not read.",
                line=head.line,
            )
        )
    arguments = in_order(Argument(one.role, local(one.span)) for one in kept)
    bounds = local(head.bounds or sentence)
    return Unit(*bounds, local(head.span), head.pattern, event=head.event, arguments=arguments)


def _with_bounds(text: str, units: Sequence[Unit], *, is_noted: Sequence[bool]) -> list[Unit]:
    """Where two units meet, by a note if it still fits. Heads may have been moved in brat since."""
    heads = [unit.head for unit in units if unit.head]
    if not heads or heads[-1][1] > len(text):
        return list(units)  # checking them gives the reason
    cuts = [unit.start for unit in units_around(text, [(head, None) for head in heads])]
    for at in range(1, len(units)):
        if is_noted[at] and heads[at - 1][1] <= units[at].start <= heads[at][0]:
            cuts[at] = units[at].start
    bounds = pairwise([*cuts, len(text)])
    return [replace(u, start=a, end=b) for u, (a, b) in zip(units, bounds, strict=True)]
