"""Character BIO: a character and its tag on each line, and a blank line after each sentence.

Comment lines hold what the tags cannot:

    # document = "a.txt"
    # units = [[0, 3]]
    被	O
    盗	B-modified
    走	I-modified

The CoNLL form is for tools that split each line at white space, such as spaCy. It has no
comments, spells out every space, and opens each judgment with a -DOCSTART- line.
"""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any

from annotate.formats import jsonl
from annotate.formats.files import Refusal, Source
from annotate.formats.record import Record
from annotate.formats.text import line_at
from annotate.messages import tr
from inference.errors import WenmaiError
from inference.predicate.segmenting import Offsets
from inference.predicate.units import Unit, units_around
from inference.schemes import Scheme

COMMENT = re.compile(r"# (document|units|start|metadata) = (.*)")
TOKEN = re.compile(r"(U\+[0-9A-F]{4}|.)[\t ]+(O|([BI])(?:-(\S+))?)\s*")
TAG = re.compile(r"[\t ]([BIESMLU][-_]\S{1,40})\Z")  # of any scheme
NEW_DOCUMENT = "-DOCSTART- -X- O O"
NO_PATTERN = "HEAD"
BREAKS = "\t\n\r\x85\u2028\u2029"  # written as U+0009 and so on


def write(fields: Mapping[str, Any]) -> bytes:
    """One sentence, from its JSON Lines record."""
    notes = {**fields, "units": [[unit["start"], unit["end"]] for unit in fields["units"]]}
    comments = [
        f"# {key} = {json.dumps(value, ensure_ascii=False)}"
        for key, value in notes.items()
        if key != "text"
    ]
    return "\n".join([*comments, *_tokens(fields, BREAKS.__contains__), "", ""]).encode()


def write_conll(sentences: Iterable[Mapping[str, Any]], *, is_first: bool = True) -> bytes:
    """A part of a judgment, from its sentences' JSON Lines records."""
    blocks = ["\n".join(_tokens(fields, str.isspace)) for fields in sentences]
    return "".join(f"{block}\n\n" for block in [NEW_DOCUMENT] * is_first + blocks).encode()


def _tokens(fields: Mapping[str, Any], is_spelled: Callable[[str], bool]) -> Iterator[str]:
    tags = ["O"] * len(fields["text"])
    for unit in fields["units"]:
        (start, end), name = unit["head"], unit.get("pattern", NO_PATTERN)
        tags[start:end] = [f"B-{name}", *[f"I-{name}"] * (end - start - 1)]
    for character, tag in zip(fields["text"], tags, strict=True):
        yield f"{f'U+{ord(character):04X}' if is_spelled(character) else character}\t{tag}"


def read(source: Source, *, scheme: Scheme) -> Iterator[Record | Refusal]:
    _check_tags(source, scheme)
    patterns = {name.lower(): scheme.current(name) for name in (*scheme.former, *scheme.names)}
    documents = 0
    for is_filled, group in groupby(_lines(source), key=lambda pair: bool(pair[1].strip())):
        if is_filled:
            lines = list(group)
            if lines[0][1].startswith("-DOCSTART-"):
                documents += 1
                del lines[0]
            try:
                fields = _fields(lines, patterns)
            except WenmaiError as error:
                yield Refusal(source.name, error)
            else:
                if documents:
                    fields.setdefault("document", f"{source.name}#{documents}")
                if fields["text"]:
                    yield Record(source, fields, str(lines[0][0]), line_at(lines[0][0]))


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    return enumerate((line.rstrip("\n") for line in io.StringIO(source.text, newline=None)), 1)


def _check_tags(source: Source, scheme: Scheme) -> None:
    """One tag of another scheme refuses the file, since its O does not mean “no head” either."""
    names = (NO_PATTERN, *scheme.names)
    known = {f"{mark}-{name}".lower() for mark in "BI" for name in (*names, *scheme.former)}
    for number, line in _lines(source):
        is_comment = line.startswith("# ") and not TOKEN.fullmatch(line)
        found = None if is_comment else TAG.search(line.rstrip())
        if found and (tag := found[1]).lower() not in known:
            listed = ", ".join(names)
            raise WenmaiError(
                tr(
                    "The tag “{tag}” does not mark a predicate head. Tags are O, or B- or I- "
                    "before one of these: {listed}.",
                    tag=tag,
                    listed=listed,
                )
            ).at(line_at(number))


def _fields(lines: list[tuple[int, str]], patterns: Mapping[str, str | None]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    characters: list[str] = []
    heads: list[tuple[Offsets, str | None]] = []
    for number, line in lines:
        try:
            if token := TOKEN.fullmatch(line):
                _add_tag(heads, len(characters), token[3], patterns.get((token[4] or "").lower()))
                characters.append(token[1] if len(token[1]) == 1 else chr(int(token[1][2:], 16)))
            elif comment := COMMENT.fullmatch(line):
                fields |= jsonl.parse(f'{{"{comment[1]}": {comment[2]}}}')
            elif not line.startswith("# "):
                raise WenmaiError(
                    tr(
                        "A line holds one character, a tab or a space, and a tag such as O or "
                        "B-HEAD."
                    )
                )
        except WenmaiError as error:
            raise error.at(line_at(number)) from None
    text = "".join(characters)
    units = units_around(text, heads)
    if "units" in fields:
        units = _with_bounds(units, fields["units"], lines[0][0])
    return fields | {"text": text, "units": [unit.to_dict() for unit in units]}


def _add_tag(
    heads: list[tuple[Offsets, str | None]], at: int, mark: str, pattern: str | None
) -> None:
    if mark == "B":
        heads.append(((at, at + 1), pattern))
    elif mark == "I":
        if not heads or heads[-1][0][1] != at:
            raise WenmaiError(tr("An I tag must follow a B or an I."))
        (start, _), pattern = heads.pop()
        heads.append(((start, at + 1), pattern))


def _with_bounds(units: list[Unit], bounds: Any, line: int) -> list[Unit]:
    try:
        pairs = zip(units, bounds, strict=True)
        return [replace(unit, start=start, end=end) for unit, (start, end) in pairs]
    except (TypeError, ValueError):
        raise WenmaiError(
            tr(
                "“# units” must list a start and an end for each of the {count} heads.",
                count=len(units),
            )
        ).at(line_at(line)) from None
