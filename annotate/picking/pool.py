"""Picks from the texts that nobody has begun or been given. It changes none of them.

The others are *in hand*: finished, begun, or held by someone.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotate.corpus.models import Item, ItemStatus, Part, Prediction
from annotate.corpus.near_duplicates import twin_groups
from annotate.picking.ways import (
    Highest,
    RareLabels,
    Reason,
    Variety,
    Way,
    most_disputed,
    picks,
)
from annotate.projects.documents import Json
from annotate.projects.kinds import Decision
from annotate.projects.models import Project
from annotate.reports.tallies import count_labels
from annotate.work import item_list, queue
from annotate.work.comments import open_flags

WAYS = ("random", "doubt", "disagreement", "length", "rare", "variety")
DEFAULT_WAY = "random"
BY_PREDICTION = ("doubt", "disagreement", "rare")
READING = ("disagreement", "rare", "variety")  # each text, or its prediction
MAX_READ = 20_000  # texts of the pool, drawn at random, so that a request ends in seconds
MAX_KNOWN = 2000  # the latest texts in hand, which variety compares with
AT_ONCE = 100

IS_FREE = Q(status__in=(ItemStatus.NEW, ItemStatus.PREDICTED))


class Text(NamedTuple):
    id: int
    size: int
    is_blind: bool
    confidence: float | None  # of the local model's prediction
    prediction: int | None
    base: int | None  # if opinions are weighed in that


class Picked(NamedTuple):
    reasons: dict[int, Reason]  # by item, the best first
    pool: int
    duplicates: int  # of the pool, the near-duplicates of texts in hand
    unread: int  # of the pool, those past MAX_READ


def pick(project: Project, wanted: Json, way: str, count: int) -> Picked:
    """From the texts that the list's filter matches. Dev and test texts need it to name them."""
    held = queue.holders(browsing=False).filter(item=OuterRef("pk"))
    in_hand = project.items.in_corpus().filter(~IS_FREE | Exists(held))
    free = item_list.matching(project, None, **wanted)
    free = free.filter(IS_FREE, ~Exists(held), is_withdrawn=False, size__gt=0)
    free = free.exclude(pk__in=open_flags().values("item"))
    if not wanted.get("part"):
        free = free.exclude(part__in=(Part.DEV, Part.TEST))
    columns = "size", "is_blind", item_list.CONFIDENCE, "prediction", "prediction__base"
    pool = [Text(*row) for row in free.values_list("pk", *columns)]
    random.Random(project.pk).shuffle(pool)

    groups = twin_groups(project)
    used = {groups.get(pk, pk) for pk in in_hand.values_list("pk", flat=True)}

    def unused(texts: Sequence[Text]) -> list[Text]:
        return [text for text in texts if groups.get(text.id, text.id) not in used]

    def first(texts: Sequence[Text], by: Way, name: str, count: int) -> dict[int, Reason]:
        found = picks(by, [groups.get(text.id, text.id) for text in texts])
        return {texts[row].id: {"way": name, **reason} for row, reason in islice(found, count)}

    texts = unused(pool)
    duplicates, count = len(pool) - len(texts), min(count, len(texts))
    # A rank would reveal a blind text's prediction, so those are drawn at random.
    blind = [text for text in texts if text.is_blind and way in BY_PREDICTION]
    share = round(count * len(blind) / (len(texts) or 1))
    if way in BY_PREDICTION:
        texts = [text for text in texts if text.confidence is not None]
    if way == "disagreement":
        texts = [text for text in texts if text.base]
    read = texts[:MAX_READ] if way in READING else texts
    reasons = first(read, _way_named(way, project, read, in_hand), way, count - share)
    if len(reasons) < count - share:
        share = round(share * len(reasons) / (count - share))
    used.update(groups.get(pk, pk) for pk in reasons)
    blind = unused(blind)
    reasons |= first(blind, Highest([0] * len(blind)), "blind", share)
    return Picked(reasons, len(pool), duplicates, len(texts) - len(read))


def _way_named(name: str, project: Project, texts: Sequence[Text], in_hand: QuerySet[Item]) -> Way:
    """The texts are in a random order, which decides ties."""
    match name:
        case "doubt":
            doubts = [-(text.confidence or 0) for text in texts]
            return Highest(doubts, lambda row: {"confidence": texts[row].confidence})
        case "disagreement":
            each = _decisions(project, texts)
            return most_disputed([(sum(d.is_disputed for d in one), len(one)) for one in each])
        case "length":
            return Highest([text.size for text in texts])
        case "rare":
            chances = (
                (pair for decision in one for pair in decision.chances.items())
                for one in _decisions(project, texts)
            )
            names = project.get_kind().scheme.names
            return RareLabels(chances, names, count_labels(project.items.in_corpus()))
        case "variety":
            known = list(in_hand.order_by("-pk").values_list("pk", flat=True)[:MAX_KNOWN])
            ids = [text.id for text in texts]
            return Variety(_wordings(project, ids), _wordings(project, known))
    return Highest([0] * len(texts))


def _decisions(project: Project, texts: Sequence[Text]) -> Iterator[list[Decision]]:
    """A text that was erased meanwhile has none."""
    kind = project.get_kind()
    for at in range(0, len(texts), AT_ONCE):
        ids = [text.prediction for text in texts[at : at + AT_ONCE]]
        rows = Prediction.objects.in_bulk(ids)
        yield from (kind.decisions(rows[pk].result_in(project)) if pk in rows else [] for pk in ids)


def _wordings(project: Project, items: Sequence[int]) -> Iterator[str]:
    kind = project.get_kind()
    for at in range(0, len(items), AT_ONCE):
        ids = items[at : at + AT_ONCE]
        rows = project.items.select_related("final").in_bulk(ids)
        for pk in ids:
            yield "".join(kind.files.outline(rows[pk].to_document())[1]) if pk in rows else ""
