"""The unit and the scheme that files call for, which a project without texts takes on."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from annotate.formats import rs3
from annotate.formats.files import UNREADABLE, Source
from annotate.formats.rs3.structure import Structure
from annotate.messages import tr
from inference.errors import Message, WenmaiError
from inference.schemes import GCDT, MCDTB, Scheme
from inference.schemes.declarations import Declaration, from_declarations

SEGMENTS = re.compile(r'"segments"\s*:\s*\[\s*\{[^{}]{0,80}"paragraph"\s*:')
TAKES_CLAUSES = tr("These files are segmented, so the project's unit becomes the clause.")


class Demands(NamedTuple):
    is_segmented: bool
    declarations: list[Declaration]  # of all the rs3 headers

    @property
    def are_mcdtb(self) -> bool:
        return {name for name, _ in self.declarations} == set(MCDTB.names)


def demands_of(sources: Iterable[Source]) -> Demands:
    """A file that cannot be read asks for nothing. Importing it gives the reason."""
    is_segmented, declarations = False, dict[Declaration, None]()
    for source in sources:
        with suppress(WenmaiError, *UNREADABLE):
            if source.suffix in rs3.SUFFIXES:
                own = Structure(source.text).declarations
                if own.keys() - declarations.keys():
                    from_declarations(declarations | own)  # a name or their number may be refused
                is_segmented, declarations = True, declarations | own
            elif source.suffix in (".jsonl", ".json") and not is_segmented:
                is_segmented = bool(SEGMENTS.search(source.text))
    return Demands(is_segmented, list(declarations))


def scheme_for(demands: Demands, own: Scheme) -> Scheme | None:
    """None leaves the project's. One that a lead has worked on is never replaced."""
    if not demands.declarations or own not in (MCDTB, GCDT):
        return None
    return MCDTB if demands.are_mcdtb else from_declarations(demands.declarations)


def describe_scheme(scheme: Scheme) -> Message:
    return tr(
        "The project's scheme becomes that of the rs3 headers (relations: {count}).",
        count=len(scheme.names),
    )
