"""The pairs of answers behind every figure of agreement."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import NamedTuple

from django.db.models import Count, QuerySet

from annotate.corpus.models import Item, ItemStatus
from annotate.reports.agreement import Tally
from annotate.reports.models import Comparison
from annotate.reports.tallies import tallied
from annotate.work.models import Annotation

REASONS = ("dependent", "waiting", "withdrawn")  # for which a pair is left out


class Pair(NamedTuple):
    item: int
    first: int
    second: int
    saw_prediction: bool | None
    tally: Tally


def submitted(items: QuerySet[Item]) -> QuerySet[Annotation]:
    """The annotations that annotators have submitted at least once."""
    return Annotation.objects.filter(
        item__in=items, is_review=False, author__isnull=False, submitted_at__isnull=False
    )


class Pairs:
    """All independent ones count, whether or not their text is finished, flagged or released."""

    def __init__(self, items: QuerySet[Item]) -> None:
        """`items` has the withdrawn ones too, so that their pairs can be counted as left out."""
        recorded = Comparison.objects.filter(item__in=items.filter(is_withdrawn=False))
        self.compared = [Pair(*row) for row in tallied(recorded, *Pair._fields[:-1])]
        self.left_out: dict[int, Counter[str]] = defaultdict(Counter)  # by item and reason
        compared = {pair[:3] for pair in self.compared}
        for (item, reason), authors in _authors(items).items():
            for pair in combinations(authors, 2):
                if (item, *pair) not in compared:
                    self.left_out[item][reason] += 1

    def count_left_out(self) -> dict[str, int]:
        return {reason: sum(own[reason] for own in self.left_out.values()) for reason in REASONS}


def _authors(items: QuerySet[Item]) -> dict[tuple[int, str], list[int]]:
    """Of each item with several answers, beside why a pair of them would not be compared."""
    several = submitted(items).values("item").annotate(count=Count("pk")).filter(count__gt=1)
    answers = submitted(items).filter(item__in=several.values("item")).order_by("author")
    found = defaultdict(list)
    for item, author, is_withdrawn, status in answers.values_list(
        "item", "author", "item__is_withdrawn", "item__status"
    ):
        is_answered = status in (ItemStatus.DISPUTED, ItemStatus.FINISHED)
        reason = "withdrawn" if is_withdrawn else "dependent" if is_answered else "waiting"
        found[item, reason].append(author)
    return found
