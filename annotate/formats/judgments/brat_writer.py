"""Writes brat's standoff. `brat` shows the format, and reads it."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from annotate.formats.judgments.brat import ARGUMENT, HEAD, PATTERN
from annotate.formats.judgments.facts import all_sentences
from annotate.formats.judgments.judgment import Sentence
from annotate.formats.text import on_one_line
from inference.predicate.segmenting import Offsets
from inference.predicate.units import units_around
from inference.schemes import Scheme


def write(sentences: Sequence[Sentence]) -> tuple[bytes, bytes]:
    """The .txt file and the .ann file."""
    texts = [on_one_line(sentence.text) for sentence in sentences]
    text = "".join(f"{line}\n" for line in texts)
    spans: dict[tuple[str, Offsets], str] = {}
    lines, events, at = list[str](), count(1), 0

    def name(kind: str, span: Offsets) -> str:
        return spans.setdefault((kind, (at + span[0], at + span[1])), f"T{len(spans) + 1}")

    for line, sentence in zip(texts, sentences, strict=True):
        units = sentence.units or []
        usual = units_around(line, [(unit.head, None) for unit in units if unit.head])
        is_one_sentence = len(all_sentences(line)) == 1
        for unit, expected in zip(units, usual, strict=True):
            assert unit.head
            number, kind, uses = next(events), unit.event or HEAD, Counter[str]()
            links = [f"{kind}:{name(kind, unit.head)}"]
            for one in unit.arguments or ():
                uses[one.role] += 1
                again = uses[one.role] if uses[one.role] > 1 else ""
                links.append(f"{one.role}{again}:{name(ARGUMENT, one.span)}")
            lines.append(f"E{number}\t{' '.join(links)}")
            if unit.pattern:
                lines.append(f"A{number}\t{PATTERN} E{number} {unit.pattern}")
            if not is_one_sentence or (unit.start, unit.end) != (expected.start, expected.end):
                bounds = f"unit {at + unit.start} {at + unit.end}"
                lines.append(f"#{number}\tAnnotatorNotes E{number}\t{bounds}")
        at += len(line) + 1
    named = [f"{key}\t{kind} {a} {b}\t{text[a:b]}" for (kind, (a, b)), key in spans.items()]
    return text.encode(), "".join(f"{line}\n" for line in (*named, *lines)).encode()


def write_configuration(scheme: Scheme) -> bytes:
    """annotation.conf, without which brat shows every type as an error."""
    roles = ", ".join(f"{role.name}*:{ARGUMENT}" for role in scheme.roles)
    events = [f"{name}\t{roles}".rstrip() for name in (HEAD, *(one.name for one in scheme.events))]
    sections = {
        "entities": [ARGUMENT],
        "relations": ["<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>"],
        "events": events,
        "attributes": [f"{PATTERN}\tArg:<EVENT>, Value:{'|'.join(scheme.names)}"],
    }
    parts = ("\n".join([f"[{title}]", *lines, ""]) for title, lines in sections.items())
    return "\n".join(parts).encode()
