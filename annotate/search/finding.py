"""A query, as a condition on the index."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import (
    BooleanField,
    Case,
    Count,
    Exists,
    F,
    OuterRef,
    Q,
    QuerySet,
    TextField,
    Value,
    When,
)
from django.db.models.functions import Length, StrIndex, Substr
from django.db.models.lookups import GreaterThan, Range

from annotate.search.indexing import LOOKAHEAD, OPENING
from annotate.search.models import IndexedCase, Piece, Words
from annotate.search.words import fold, is_long, may_hold
from inference.schemes import Layer, Scheme


@dataclass(frozen=True, kw_only=True)
class Query:
    layer: Layer = "labels"  # nodes or heads, or else arguments or event types
    text: str = ""  # that begins within a node or a head's unit, or that an argument holds
    smallest: bool = False  # only the node that holds it, and not those above
    opens: str = ""  # that a later child begins with, or the unit does
    head: str = ""
    label: str = ""
    nuclearity: int | None = None
    depth: int | None = None


def query_of(scheme: Scheme, **asked: Any) -> Query:
    """A label is of one layer, and so says which."""
    query = Query(**asked)
    return replace(query, layer=scheme.layer_of(query.label) or query.layer)


def matching(query: Query, revisions: QuerySet[Any], scheme: Scheme) -> QuerySet[IndexedCase]:
    cases = IndexedCase.objects.filter(entry__in=revisions).order_by("entry", "number")
    if query.layer == "labels":
        cases = cases.exclude(label__in=[*scheme.role_names, *scheme.event_names])
    else:
        cases = cases.filter(label__in=scheme.layers[query.layer])
    text, opens, head = fold(query.text), fold(query.opens), fold(query.head)
    for words in filter(None, (text, opens, head)):
        cases = cases.filter(may_hold(words))
    exact = {name: getattr(query, name) for name in ("label", "nuclearity", "depth")}
    cases = cases.filter(
        **{name: value for name, value in (exact | {"head": head}).items() if value}
    )
    if query.layer == "roles":
        return cases.filter(_has("openings", "\n" + opens), _has("openings", text or "\n"))
    if opens:
        cases = cases.filter(_has("openings", "\n" + opens[:OPENING]))
    if len(opens) > OPENING:
        cases = cases.filter(_holds(opens, revisions, smallest=False))
    return cases.filter(_holds(text, revisions, smallest=query.smallest)) if text else cases


def count_by_label(cases: QuerySet[IndexedCase]) -> dict[str, int]:
    """The commonest first."""
    counted = cases.order_by().values_list("label").annotate(count=Count("*"))
    return dict(sorted(counted, key=lambda row: (-row[1], row[0])))


def _has(text: Any, words: str) -> Q:
    """Unlike `contains`, it means the same on both databases."""
    return Q(GreaterThan(_position(text, words), 0))


def _position(text: Any, words: str) -> StrIndex:
    return StrIndex(text, Value(words, output_field=TextField()))


def _holds(text: str, revisions: QuerySet[Any], *, smallest: bool) -> Exists:
    pieces = Piece.objects.filter(
        entry=OuterRef("entry"),
        start__gte=OuterRef("extent_start"),
        start__lt=OuterRef("extent_end"),
    )
    if smallest:
        return Exists(pieces.filter(_begins_in_piece(text), number=OuterRef("number")))
    long = Words.objects.filter(is_long()).values_list("pk", flat=True)
    if not (ids := list(long)):
        return Exists(pieces.filter(_begins_in_piece(text)))
    # Each node above a piece would read it again. Those of a very long text are read once.
    found = Piece.objects.filter(_begins_in_piece(text), entry__in=ids).filter(entry__in=revisions)
    in_long = When(entry__in=ids, then=Q(pk__in=found))
    holds = Case(in_long, default=_begins_in_piece(text), output_field=BooleanField())
    return Exists(pieces.filter(holds))


def _begins_in_piece(text: str) -> Q:
    def begins(words: str) -> Q:
        return Q(Range(_position("text", words), (1, F("length"))))

    if len(text) <= LOOKAHEAD:
        return begins(text)
    runs_on = Q(GreaterThan(Length("text"), F("length")))  # its line does
    reach = Substr("entry__words__text", F("offset") + 1, F("length") + len(text) - 1)
    return begins(text[:LOOKAHEAD]) & (begins(text) | (runs_on & _has(reach, text)))
