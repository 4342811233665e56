"""Finds the documents in JSON that wraps them, as Label Studio and web APIs do."""

from collections.abc import Iterator
from typing import Any

from annotate.formats.files import Source

MAX_DEPTH = 5

Fields = dict[str, Any]


def documents_in(source: Source, fields: Fields, depth: int = 0) -> list[Fields]:
    """Each document's fields, with its text at the top. An object with none is returned as it is.

    {"id": 1, "data": {"text": "…"}}          gives {"id": 1, "text": "…"}
    {"year": 2031, "items": [{"text": "…"}]}  gives {"year": 2031, "text": "…"} for each item
    """
    if _has_text(source, fields) or depth == MAX_DEPTH:
        return [fields]
    if not depth and (chosen := source.options.text_column) and chosen in columns_of(fields):
        return [_lifted(fields, chosen)]
    if len(fields) > 1 and all(
        isinstance(v, dict) and _has_text(source, v) for v in fields.values()
    ):
        return [{"id": key} | value for key, value in fields.items()]
    # Label Studio's annotations and predictions quote pieces of the text, and can come first.
    for key in sorted(fields, key=lambda key: key != "data"):
        entries = fields[key] if isinstance(fields[key], list) else [fields[key]]
        if all(isinstance(entry, dict) for entry in entries) and key not in (
            "annotations",
            "predictions",
        ):
            inner = [one for entry in entries for one in documents_in(source, entry, depth + 1)]
            if any(_has_text(source, one) for one in inner):
                outer = _without(fields, key)
                return [outer | one for one in inner]
    return [fields]


def columns_of(fields: Fields, depth: int = 0) -> Iterator[str]:
    """Its keys, and paths such as “data.story” for the texts inside its objects."""
    for key, value in fields.items():
        if not depth or isinstance(value, str):
            yield key
        if isinstance(value, dict) and depth < MAX_DEPTH:
            yield from (f"{key}.{path}" for path in columns_of(value, depth + 1))


def _lifted(fields: Fields, path: str, above: str = "") -> Fields:
    """The text under its whole path, beside the fields that stood around it."""
    for key, value in fields.items():
        if above + key == path:
            return _without(fields, key) | {path: value}
        if isinstance(value, dict) and path.startswith(f"{above}{key}."):
            return _without(fields, key) | _lifted(value, path, f"{above}{key}.")
    return fields


def _has_text(source: Source, fields: Fields) -> bool:
    column = source.find_text_column(fields)
    if column is None:
        return "paragraphs" in fields and not source.options.text_column
    return not isinstance(fields[column], dict)


def _without(fields: Fields, key: str) -> Fields:
    return {name: value for name, value in fields.items() if name != key}
