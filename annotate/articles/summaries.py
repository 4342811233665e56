"""Which suggested topic sentences, leads and abstracts a person has confirmed.

A tree's labels hold, under "confirmed", the suggestions as that person read them. So a confirmation
lapses by itself when the suggestion changes. Under "suggested", they hold what a model suggested.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from itertools import pairwise
from typing import Any

from annotate.formats.article import Labels
from annotate.messages import tr
from annotate.projects.documents import Json
from inference.errors import WenmaiError

NAMES = {"topics": tr("Topic sentences"), "lead": tr("Leads"), "abstract": tr("Abstracts")}
STANDINGS = ("written", "confirmed", "unconfirmed")


def holding(confirmed: Any, labels: Labels, paragraphs: Sequence[str]) -> Json:
    """The confirmations of what is still suggested, as the labels' key for them, if any."""
    if confirmed is None or labels.segments:
        return {}
    topics = confirmed.get("topics") if isinstance(confirmed, dict) else None
    if not isinstance(topics, list) or len(topics) != len(paragraphs):
        raise WenmaiError(tr("“confirmed” needs “topics”, with a text or null for each paragraph."))
    *topics, lead, abstract = texts = [
        suggestion if standing == "confirmed" else None
        for _, suggestion, standing in _standings(confirmed, labels, paragraphs)
    ]
    kept = {"topics": topics, "lead": lead, "abstract": abstract}
    return {"confirmed": kept} if any(text is not None for text in texts) else {}


def count(confirmed: Json | None, labels: Labels, paragraphs: Sequence[str]) -> Json:
    """For each of NAMES, how many texts have each of the STANDINGS."""
    counts = {name: dict.fromkeys(STANDINGS, 0) for name in NAMES}
    confirmed = confirmed or {"topics": [None] * len(paragraphs)}
    for name, _, standing in _standings(confirmed, labels, paragraphs):
        counts[name][standing] += 1
    return counts


def carried(labels: Json, change: Callable[[Json], Json]) -> Json:
    """The labels with one change made to the written, confirmed and suggested texts."""
    after = labels | change(labels)
    for key in ("confirmed", "suggested"):
        if texts := labels.get(key):
            after[key] = texts | change(texts)
    return after


def without_deleted(labels: Json, old: str, now: str) -> Json:
    """Without a model's suggestions that still have words of `old` which the text has lost."""
    if not labels.get("suggested"):
        return labels
    gone = set(pairwise(old)) - set(pairwise(now))
    *topics, lead, abstract = (
        text if gone.isdisjoint(pairwise(text or "")) else None
        for text in _in_order(labels["suggested"])
    )
    return labels | {"suggested": {"topics": topics, "lead": lead, "abstract": abstract}}


def stated(labels: Json) -> list[str | None]:
    """What a person wrote or confirmed: each topic sentence, then the lead and the abstract."""
    written = _in_order(labels)
    confirmed = _in_order(labels["confirmed"]) if labels.get("confirmed") else written
    return [other if text is None else text for text, other in zip(written, confirmed, strict=True)]


def agree(first: Json, second: Json) -> bool:
    """A suggestion that one person left unconfirmed contradicts only what the other wrote."""
    rows = zip(stated(first), stated(second), _in_order(first), _in_order(second), strict=False)
    return all(
        ours == theirs or (None in (ours, theirs) and written == [None, None])
        for ours, theirs, *written in rows
    )


def overlap(first: str, second: str) -> tuple[int, int]:
    """Twice the characters that two texts share, and how many they have together."""
    return 2 * (Counter(first) & Counter(second)).total(), len(first) + len(second)


def _standings(
    confirmed: Json, labels: Labels, paragraphs: Sequence[str]
) -> Iterator[tuple[str, str, str]]:
    """Each text's name, its suggestion and its standing."""
    rows = zip(
        [*["topics"] * len(paragraphs), "lead", "abstract"],
        *map(_in_order, (vars(labels), asdict(labels.suggest(paragraphs)), confirmed)),
        strict=True,
    )
    for name, written, suggestion, read in rows:
        if written is not None:
            yield name, suggestion, "written"
        else:
            yield name, suggestion, "confirmed" if read == suggestion else "unconfirmed"


def _in_order(texts: Json) -> list[Any]:
    return [*texts.get("topics", ()), texts.get("lead"), texts.get("abstract")]
