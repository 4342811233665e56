"""Enough of a case's text to judge it by, and what the model proposes in its place."""

from bisect import bisect_left
from itertools import pairwise

from annotate.projects.cases import Place
from annotate.projects.documents import Json
from annotate.search.hits import Hit, Source

NODE, LEAST_PART = 560, 120  # characters of all its parts together, and at least of each
SENTENCE = 150  # characters on each side of a head


def excerpt(hit: Hit) -> Json:
    """A node's `parts`, or what stands `around` a head in its sentence."""
    source, case = hit.source, hit.case
    if not source.rules.has_depth:
        (start, end), (first, last) = case.place, source.line_at(case.place[0])
        before = source.quote(max(first, start - SENTENCE), start)
        return {"parts": [], "around": [before, source.quote(end, min(last, end + SENTENCE))]}
    places = list(pairwise([case.place[0], *case.openings, case.place[1]]))
    limit = max(NODE // len(places), LEAST_PART)
    parts = [
        {"span": _span(source, place), "text": _shortened(source.quote(*place), limit)}
        for place in places
    ]
    return {"parts": parts, "around": None}


def alternative(hit: Hit, place: Place | None) -> Json:
    """The head or argument to take `instead`, or the span of leaves that would be `regrouped`.

    The place is from the time of the audit, and a correction of the text may have outdated it.
    """
    source, found = hit.source, dict.fromkeys(("instead", "regrouped"))
    first, last = source.line_at(hit.case.place[0]) if hit.head else hit.case.extent
    if place and source.rules.has_depth:
        found["regrouped"] = _span(source, place) if set(place) <= set(source.edges) else None
    elif place and first <= place[0] < last:
        found["instead"] = source.quote(*place)
    return found


def _span(source: Source, place: Place) -> list[int]:
    return [bisect_left(source.edges, place[0]) + 1, bisect_left(source.edges, place[1])]


def _shortened(text: str, limit: int) -> str:
    """A part's beginning says more of its relation than its end does."""
    return text if len(text) <= limit else f"{text[: 2 * limit // 3]} …… {text[-(limit // 3) :]}"
