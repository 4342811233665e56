"""JSON Lines: one object a line."""

import io
import json
from collections.abc import Iterator, Mapping
from typing import Any

from annotate.formats.files import Refusal, Source
from annotate.formats.record import Record
from annotate.formats.text import line_at
from inference.errors import WenmaiError


def read(source: Source) -> Iterator[Record | Refusal]:
    # Not splitlines(): U+2028 may stand unescaped inside a JSON string.
    for number, line in enumerate(io.StringIO(source.text, newline=None), 1):
        if not line.strip():
            continue
        try:
            fields = parse(line)
        except WenmaiError as error:
            yield Refusal(source.name, error.at(**line_at(number)))
        else:
            source.columns = source.columns or list(filter(str.isprintable, fields))
            yield Record(source, fields, str(number), line_at(number))


def write(fields: Mapping[str, Any]) -> bytes:
    return json.dumps(fields, ensure_ascii=False).encode() + b"\n"


def parse(line: str) -> dict[str, Any]:
    try:
        # pandas and Python write NaN for an empty cell.
        fields = json.loads(line.strip().lstrip("\ufeff"), parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        cause = str(error).replace("line 1 column", "column")
        raise WenmaiError(
            f"It is not valid JSON ({cause}). Each line must be one whole object.",
            f"不是有效的 JSON（{cause}）。每行必须是一个完整的对象。",
        ) from None
    if not isinstance(fields, dict):
        raise WenmaiError("It must be a JSON object.", "必须是 JSON 对象。")
    return fields
