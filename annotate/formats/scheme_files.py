"""Reads a scheme from its JSON, from the header of an rs3 file, or from rstWeb's .rel file."""

import json
from collections.abc import Iterator
from pathlib import PurePosixPath

from annotate.formats.files import File, Source
from annotate.formats.options import ReadOptions
from annotate.formats.rs3.rsttool import well_formed_text
from annotate.formats.rs3.structure import declarations_in
from annotate.formats.xml_text import parse_xml
from annotate.messages import tr
from inference.errors import SchemeError, WenmaiError
from inference.schemes import Scheme
from inference.schemes.declarations import CENTERS_OF, Declaration, from_declarations


def read_scheme(file: File) -> Scheme:
    source = Source(file, ReadOptions())
    try:
        if source.suffix == ".json":
            return _from_json(source.text)
        if source.suffix not in (".rs3", ".rs4", ".rel"):
            raise SchemeError(tr("A scheme is read from a .json, .rs3, .rs4 or .rel file."))
        declared = (
            _listed(source.text)
            if source.suffix == ".rel"
            else declarations_in(parse_xml(well_formed_text(source)))
        )
        return from_declarations(declared, name=PurePosixPath(source.name).stem)
    except WenmaiError as error:
        raise error.at(file.name) from None


def _from_json(text: str) -> Scheme:
    """A release's manifest and a model's config.json hold one too."""
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        line, column = error.lineno, error.colno
        raise SchemeError(
            tr("It is not valid JSON at line {line}, column {column}.", line=line, column=column)
        ) from None
    except (ValueError, RecursionError):
        raise SchemeError(tr("It is not a scheme's JSON.")) from None
    return Scheme.from_dict(data.get("scheme", data) if isinstance(data, dict) else data)


def _listed(text: str) -> Iterator[Declaration]:
    """A line has a name, a tab and a type."""
    for number, line in enumerate(text.splitlines(), 1):
        match line.strip().rsplit(maxsplit=1):
            case []:
                continue
            case [name, kind] if kind.lower() in CENTERS_OF:
                yield name, kind.lower()
            case _:
                raise SchemeError(
                    tr("Line {number} must be a name, a tab, and rst or multinuc.", number=number)
                )
