"""The figures of a project's items, or of some of them."""

from collections import Counter, defaultdict
from datetime import datetime, time, timedelta, tzinfo
from typing import Any

from django.db.models import Avg, Count, F, Q, QuerySet
from django.utils import timezone

from annotate.accounts.models import User
from annotate.corpus.models import Item, ItemStatus
from annotate.projects.documents import Json
from annotate.reports.agreement import Tally, measure
from annotate.reports.models import Departure
from annotate.reports.pairs import Pairs, submitted
from annotate.reports.tallies import count_labels, tallied

DAYS = 30
MEANS = {
    "mean_seconds": Avg("seconds", filter=Q(seconds__gt=0)),
    "mean_corrections": Avg("departure__corrections"),
}


def dashboard(chosen: QuerySet[Item], zone: tzinfo) -> Json:
    """Of those chosen that are not withdrawn."""
    items = chosen.filter(is_withdrawn=False)
    departures = Departure.objects.filter(annotation__item__in=items)
    seen = departures.filter(saw_prediction=True)
    timed = submitted(items).filter(seconds__gt=0)
    models = seen.values(
        version=F("model_version__number"), source=F("model_version__source")
    ).annotate(items=Count("pk"), unchanged=Count("pk", filter=Q(corrections=0)))
    statuses = dict(items.values_list("status").annotate(Count("pk")))
    return {
        "statuses": {status: statuses.get(status, 0) for status in ItemStatus.values},
        "days": _days(items, zone),
        "people": people(items),
        "minutes": _histogram(timed.annotate(minutes=F("seconds") / 60), "minutes"),
        "corrections": _histogram(seen, "corrections"),
        "sizes": _histogram(items, "size"),
        "models": list(models.order_by("version")),
        "labels": dict(count_labels(items).most_common()),
        "agreement": agreement(Pairs(chosen)),
        "with_model": {
            name: measure(tally for (tally,) in tallied(departures.filter(saw_prediction=saw)))
            for name, saw in (("shown", True), ("blind", False))
        },
    }


def people(items: QuerySet[Item], **groups: Any) -> list[Any]:
    """Time and corrections are means per item."""
    rows = submitted(items).values(**groups, username=F("author__username"))
    return list(rows.annotate(items=Count("pk"), **MEANS).order_by(*groups, "username"))


def agreement(found: Pairs) -> Json:
    """Between people: overall, with and without the prediction, and per pair."""
    groups: dict[bool | None, list[Tally]] = defaultdict(list)
    pairs: dict[tuple[int, int], list[Tally]] = defaultdict(list)
    for _, first, second, saw, tally in found.compared:
        groups[saw].append(tally)
        pairs[first, second].append(tally)
    users = User.objects.in_bulk({pk for pair in pairs for pk in pair})
    return {
        "overall": measure(tally for tallies in groups.values() for tally in tallies),
        "shown": measure(groups[True]),
        "blind": measure(groups[False]),
        "left_out": found.count_left_out(),
        "pairs": [
            {"people": [users[pk].username for pk in pair], "agreement": measure(tallies)}
            for pair, tallies in sorted(pairs.items())
        ],
    }


def _days(items: QuerySet[Item], zone: tzinfo) -> list[Json]:
    today = timezone.now().astimezone(zone).date()
    days = [today - timedelta(days=ago) for ago in reversed(range(DAYS))]
    recent = submitted(items).filter(submitted_at__gte=datetime.combine(days[0], time(), zone))
    times = recent.values_list("submitted_at", flat=True)
    counts = Counter(at.astimezone(zone).date() for at in times if at)
    return [{"day": day, "count": counts[day]} for day in days]


def _histogram(rows: QuerySet[Any], field: str) -> list[Json]:
    counted = rows.values_list(field).annotate(count=Count("pk")).order_by(field)
    return [{"value": value, "count": count} for value, count in counted]
