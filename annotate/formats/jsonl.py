"""JSON Lines, one object a line, and JSON files that list such objects."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from annotate.formats.files import Refusal, Source
from annotate.formats.nested import Fields, columns_of, documents_in
from annotate.formats.record import Record
from annotate.formats.streams import entries_of
from annotate.formats.text import check_parts, line_at
from annotate.messages import tr
from inference.errors import Message, WenmaiError

LIST_OR_INDENTED = re.compile(r"\s*(?:\[|\{[ \t]*[\r\n])")


def read(source: Source) -> Iterator[Record | Refusal]:
    for number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        try:
            fields = parse(line)
        except WenmaiError as error:
            yield Refusal(source.name, error.at(line_at(number)))
        else:
            yield from _records(source, fields, number, line_at(number))


def read_json(source: Source) -> Iterator[Record | Refusal]:
    """The suffix says little: CAIL names its JSON Lines .json, and lists get saved as .jsonl."""
    if _is_by_line(source):
        yield from read(source)
    elif source.is_long and source.opening.lstrip().startswith("["):
        with source.open_text() as text:
            yield from _listed(source, entries_of(text))
    else:
        value = _load(source.text)
        yield from _listed(source, value if isinstance(value, list) else [value])
        if not value:
            raise WenmaiError(tr("It holds no documents."))


def _listed(source: Source, entries: Iterable[Any]) -> Iterator[Record | Refusal]:
    for number, entry in enumerate(entries, 1):
        place = tr("Entry {number}", number=number)
        if isinstance(entry, dict):
            yield from _records(source, entry, number, place)
        else:
            yield Refusal(source.name, _not_an_object().at(place))


def write(fields: Mapping[str, Any]) -> bytes:
    return json.dumps(fields, ensure_ascii=False).encode() + b"\n"


def parse(line: str) -> dict[str, Any]:
    fields = _load(line.strip().lstrip("\ufeff"), is_line=True)
    if not isinstance(fields, dict):
        raise _not_an_object()
    return fields


def _is_by_line(source: Source) -> bool:
    """Whether it is JSON Lines. Its last line is a whole object, even if the first is broken."""
    if source.is_long:
        return not LIST_OR_INDENTED.match(source.opening)
    text = source.text
    last = text.rstrip().rpartition("\n")[2]
    return not LIST_OR_INDENTED.match(text) or (last.startswith("{") and last.endswith("}"))


def _load(text: str, *, is_line: bool = False) -> Any:
    check_parts(sum(map(text.count, "[{,")))
    try:
        return json.loads(text, parse_constant=lambda _: None)  # pandas writes NaN for no value
    except json.JSONDecodeError as error:
        line, column = error.lineno, error.colno
    except (ValueError, RecursionError):
        raise WenmaiError(
            tr("It is not valid JSON: it is nested too deeply, or a number is too long.")
        ) from None
    if is_line:
        raise WenmaiError(
            tr(
                "It is not valid JSON at column {column}. Each line must be one whole object.",
                column=column,
            )
        )
    raise WenmaiError(
        tr("It is not valid JSON at line {line}, column {column}.", line=line, column=column)
    )


def _records(source: Source, outer: Fields, number: int, place: Message) -> Iterator[Record]:
    documents = documents_in(source, outer)
    source.columns = source.columns or list(filter(str.isprintable, columns_of(documents[0])))
    if len(documents) == 1:
        yield Record(source, documents[0], str(number), place)
        return
    for inner, fields in enumerate(documents, 1):
        place = tr("Entry {number}, document {inner}", number=number, inner=inner)
        yield Record(source, fields, f"{number}-{inner}", place)


def _not_an_object() -> WenmaiError:
    return WenmaiError(tr("It must be a JSON object."))
