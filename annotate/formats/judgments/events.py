"""A table of who did what to whom: a row for each head, and a column for each role."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from annotate.formats.judgments.judgment import Judgment
from inference.schemes import Scheme

BETWEEN = "；"  # two arguments of one role


def tables_of(judgments: Sequence[Judgment], scheme: Scheme) -> Iterator[list[Sequence[object]]]:
    """The header, and then each one's rows.

    Sentences count from 1 in their document, and offsets in the sentence.
    """
    keys = list(dict.fromkeys(key for judgment in judgments for key in judgment.metadata))
    types = ["event"] if scheme.events else []
    places = ["head_start", "head_end", "text"]
    columns = ["document", "sentence", "head", "pattern", *types, *scheme.role_names, *places]
    yield [[*columns, *(f"metadata.{key}" for key in keys)]]
    document, number = None, 0
    for judgment in judgments:
        number = number if judgment.document == document else 0
        document, metadata = judgment.document, [_cell(judgment.metadata.get(key)) for key in keys]
        rows: list[Sequence[object]] = []
        for sentence in judgment.sentences:
            number, text = number + 1, sentence.text
            for unit in sentence.units or ():
                assert unit.head
                words = [(one.role, text[slice(*one.span)]) for one in unit.arguments or ()]
                row = [
                    *(document, number, text[slice(*unit.head)], unit.pattern),
                    *(unit.event for _ in types),
                    *(BETWEEN.join(w for r, w in words if r == role) for role in scheme.role_names),
                    *(*unit.head, text, *metadata),
                ]
                rows.append(row)
        yield rows


def _cell(value: Any) -> str | None:
    is_text = isinstance(value, str | None)
    return value if is_text else json.dumps(value, ensure_ascii=False)
