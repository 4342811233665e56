"""A project's figures."""

from collections import Counter, defaultdict
from datetime import datetime, time, timedelta, tzinfo
from typing import Any

from django.db.models import Avg, Count, F, Q, QuerySet
from django.utils import timezone

from annotate.accounts.models import User
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.reports.agreement import Tally, measure
from annotate.reports.models import Comparison, Departure
from annotate.work.models import Annotation

DAYS = 30


def submitted(project: Project) -> QuerySet[Annotation]:
    """The annotations that annotators have submitted at least once."""
    return Annotation.objects.filter(
        item__project=project, is_review=False, author__isnull=False, submitted_at__isnull=False
    )


def dashboard(project: Project, zone: tzinfo) -> Json:
    departures = Departure.objects.filter(project=project)
    seen = departures.filter(saw_prediction=True)
    timed = submitted(project).filter(seconds__gt=0)
    labels: Counter[str] = Counter()
    for counts in project.items.exclude(final=None).values_list("label_counts", flat=True):
        labels.update(counts)
    models = seen.values(version=F("model_version__number")).annotate(
        items=Count("pk"), unchanged=Count("pk", filter=Q(corrections=0))
    )
    between = agreement(project)
    return {
        "days": _days(project, zone),
        "people": people(project),
        "minutes": _histogram(timed.annotate(minutes=F("seconds") / 60), "minutes"),
        "corrections": _histogram(seen, "corrections"),
        "sizes": _histogram(project.items.all(), "size"),
        "models": list(models.order_by("version")),
        "labels": dict(labels.most_common()),
        "agreement": between,
        "with_model": {
            name: measure(departures.filter(saw_prediction=saw).values_list("tally", flat=True))
            for name, saw in (("shown", True), ("blind", False))
        },
    }


def people(project: Project) -> list[Any]:
    """Time and corrections are means per item."""
    rows = submitted(project).values(username=F("author__username"))
    means = rows.annotate(
        items=Count("pk"),
        mean_seconds=Avg("seconds", filter=Q(seconds__gt=0)),
        mean_corrections=Avg("departure__corrections"),
    )
    return list(means.order_by("username"))


def agreement(project: Project) -> Json:
    """Between people: overall, with and without the prediction, and per pair."""
    groups: dict[bool | None, list[Tally]] = defaultdict(list)
    pairs: dict[tuple[int, int], list[Tally]] = defaultdict(list)
    found = Comparison.objects.filter(project=project)
    for first, second, saw, tally in found.values_list(
        "first", "second", "saw_prediction", "tally"
    ):
        groups[saw].append(tally)
        pairs[first, second].append(tally)
    users = User.objects.in_bulk({pk for pair in pairs for pk in pair})
    return {
        "overall": measure(tally for tallies in groups.values() for tally in tallies),
        "shown": measure(groups[True]),
        "blind": measure(groups[False]),
        "pairs": [
            {"people": [users[pk].username for pk in pair], "agreement": measure(tallies)}
            for pair, tallies in sorted(pairs.items())
        ],
    }


def _days(project: Project, zone: tzinfo) -> list[Json]:
    today = timezone.now().astimezone(zone).date()
    days = [today - timedelta(days=ago) for ago in reversed(range(DAYS))]
    recent = submitted(project).filter(submitted_at__gte=datetime.combine(days[0], time(), zone))
    times = recent.values_list("submitted_at", flat=True)
    counts = Counter(at.astimezone(zone).date() for at in times if at)
    return [{"day": day, "count": counts[day]} for day in days]


def _histogram(rows: QuerySet[Any], field: str) -> list[Json]:
    counted = rows.values_list(field).annotate(count=Count("pk")).order_by(field)
    return [{"value": value, "count": count} for value, count in counted]
