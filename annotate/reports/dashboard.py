"""The figures of a project's items: as a whole, and for each value of a metadata key."""

from collections import Counter
from datetime import datetime, time, timedelta, tzinfo
from operator import attrgetter
from typing import Any

from django.db.models import Avg, Count, F, Q, QuerySet
from django.utils import timezone

from annotate.corpus.metadata import group_of
from annotate.corpus.models import Item, ItemStatus
from annotate.projects.agreement import measure
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.reports.agreement import Pairs, compared_pairs, measure_by, submitted
from annotate.reports.models import Departure
from annotate.reports.tallies import count_labels, tallied

DAYS = 30
MEANS = {
    "mean_seconds": Avg("seconds", filter=Q(seconds__gt=0)),
    "mean_corrections": Avg("departure__corrections"),
}
MAX_SHOWN = 50  # on the page; the download has all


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
        "agreement": Pairs(chosen).summarise(),
        "with_model": {
            name: measure(tally for (tally,) in tallied(departures.filter(saw_prediction=saw)))
            for name, saw in (("shown", True), ("blind", False))
        },
    }


def people(items: QuerySet[Item], **groups: Any) -> list[Any]:
    """Time and corrections are means per item."""
    rows = submitted(items).values(**groups, username=F("author__username"))
    return list(rows.annotate(items=Count("pk"), **MEANS).order_by(*groups, "username"))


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


def items_of(
    project: Project, by: str = "", value: str | None = None, *, even_withdrawn: bool = False
) -> QuerySet[Item]:
    """All that count or, given a value, those that have it."""
    items = project.items.all() if even_withdrawn else project.items.in_corpus()
    if by and value is not None:
        return items.alias(group=group_of(by, "metadata")).filter(Q(group=value))
    return items


def breakdown(items: QuerySet[Item], key: str, limit: int | None = None) -> list[Json]:
    """The commonest value first. Items without the key have the value ""."""
    counted = items.values(value=group_of(key, "metadata")).annotate(
        items=Count("pk"),
        finished=Count("pk", filter=Q(status=ItemStatus.FINISHED)),
        disputed=Count("pk", filter=Q(status=ItemStatus.DISPUTED)),
    )
    answered = submitted(items).values(value=group_of(key)).annotate(answers=Count("pk"), **MEANS)
    work: dict[str, Any] = {row["value"]: row for row in answered}
    agreement = measure_by(compared_pairs(items, key), attrgetter("group"))
    untouched = {"answers": 0, **dict.fromkeys(MEANS)}
    return [
        {**row, **work.get(row["value"], untouched), "agreement": agreement[row["value"]]}
        for row in counted.order_by("-items", "value")[:limit]
    ]
