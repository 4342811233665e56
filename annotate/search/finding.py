"""A query, as a condition on the index."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import StrIndex, Substr
from django.db.models.lookups import GreaterThan, Range

from annotate.search.indexing import LOOKAHEAD, OPENING
from annotate.search.models import IndexedCase, Piece
from annotate.search.words import fold, may_hold


@dataclass(frozen=True, kw_only=True)
class Query:
    text: str = ""  # that begins within a node, or within a head's unit
    smallest: bool = False  # only the node that holds it, and not those above
    opens: str = ""  # that a later child begins with, or the unit does
    head: str = ""
    label: str = ""
    nuclearity: int | None = None
    depth: int | None = None


def matching(query: Query, revisions: QuerySet[Any]) -> QuerySet[IndexedCase]:
    cases = IndexedCase.objects.filter(entry__in=revisions).order_by("entry", "number")
    text, opens, head = fold(query.text), fold(query.opens), fold(query.head)
    for words in filter(None, (text, opens, head)):
        cases = cases.filter(may_hold(words))
    exact = {name: getattr(query, name) for name in ("label", "nuclearity", "depth")}
    cases = cases.filter(
        **{name: value for name, value in (exact | {"head": head}).items() if value}
    )
    if opens:
        cases = cases.filter(_has("openings", "\n" + opens[:OPENING]))
    if len(opens) > OPENING:
        cases = cases.filter(_holds(opens, smallest=False))
    return cases.filter(_holds(text, smallest=query.smallest)) if text else cases


def count_by_label(cases: QuerySet[IndexedCase]) -> dict[str, int]:
    """The commonest first."""
    counted = cases.order_by().values_list("label").annotate(count=Count("*"))
    return dict(sorted(counted, key=lambda row: (-row[1], row[0])))


def _has(text: Any, words: str) -> Q:
    """Unlike `contains`, it means the same on both databases."""
    return Q(GreaterThan(_position(text, words), 0))


def _position(text: Any, words: str) -> StrIndex:
    return StrIndex(text, Value(words, output_field=TextField()))


def _holds(text: str, *, smallest: bool) -> Exists:
    pieces = Piece.objects.filter(
        Range(_position("text", text[:LOOKAHEAD]), (1, F("length"))),
        entry=OuterRef("entry"),
        start__gte=OuterRef("extent_start"),
        start__lt=OuterRef("extent_end"),
    )
    if smallest:
        pieces = pieces.filter(number=OuterRef("number"))
    if len(text) > LOOKAHEAD:
        reach = Substr("entry__words__text", F("offset") + 1, F("length") + len(text) - 1)
        pieces = pieces.filter(_has(reach, text))
    return Exists(pieces)
