"""What each person did between two dates. Statements of adjoining dates add up.

A text counts once, on the day of its first submission. Active time counts on the day of each save.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo
from typing import Any, Literal

from django.db.models import Case, Count, Exists, F, Min, OuterRef, Q, QuerySet, Sum, Value, When

from annotate.accounts.models import User
from annotate.messages import tr
from annotate.projects.models import Project
from annotate.work.models import Note, Revision
from annotate.work.revisions import RELABELLING
from annotate.work.tutor.models import Save
from inference.errors import WenmaiError

Activity = Literal["annotation", "review", "practice"]

EARLIEST, LATEST = date(1970, 1, 2), date(2999, 12, 31)


@dataclass
class Line:
    """One person's activity on one text."""

    item: int
    file: str
    title: str
    size: int
    activity: Activity
    submitted: date | None = None  # for the first time, if that was between the dates
    seconds: int = 0
    send_backs: int = 0


@dataclass(frozen=True)
class Statement:
    user: User
    lines: list[Line]

    def _submitted(self, activity: Activity) -> list[Line]:
        return [line for line in self.lines if line.submitted and line.activity == activity]

    @property
    def texts(self) -> int:
        return len(self._submitted("annotation"))

    @property
    def size(self) -> int:
        return sum(line.size for line in self._submitted("annotation"))

    @property
    def reviews(self) -> int:
        return len(self._submitted("review"))

    @property
    def seconds(self) -> int:
        return sum(line.seconds for line in self.lines)

    @property
    def send_backs(self) -> int:
        return sum(line.send_backs for line in self.lines)


def statements(
    project: Project, *, first: date, last: date, zone: tzinfo, person: int | None = None
) -> list[Statement]:
    """By name, of the members and of anyone else who did something. Both dates are included."""
    if not EARLIEST <= first <= last <= LATEST:
        raise WenmaiError(tr("Choose two dates, the first no later than the last."))
    period = datetime.combine(first, time.min, zone), datetime.combine(last, time.max, zone)

    wanted = Q(created_at__range=period) & (Q(person=person) if person else Q())
    by = "person", "text_id", "activity"
    first_at = Min("created_at", filter=Q(is_first=True))
    saves = [
        row
        for found in (_revisions(project), _exercises(project))
        for row in found.filter(wanted).values_list(*by).annotate(Sum("seconds"), at=first_at)
    ]
    send_backs = list(_send_backs(project).filter(wanted).values_list(*by).annotate(Count("pk")))
    described = project.items.only("project", "source", "title", "size")
    items = described.in_bulk({row[1] for row in (*saves, *send_backs)})
    lines: dict[int, dict[tuple[int, str], Line]] = defaultdict(dict)

    def line(user: int, pk: int, activity: Activity) -> Line:
        new = Line(pk, items[pk].source, items[pk].title, items[pk].size, activity)
        return lines[user].setdefault((pk, activity), new)

    for *key, seconds, at in saves:
        line(*key).seconds += seconds
        if at:
            line(*key).submitted = at.astimezone(zone).date()
    for *key, count in send_backs:
        line(*key).send_backs = count
    members = project.members.filter(user=person) if person else project.members.all()
    people = User.objects.filter(Q(pk__in=list(lines)) | Q(pk__in=members.values("user")))
    return [
        Statement(user, sorted(lines[user.pk].values(), key=_in_order))
        for user in people.order_by("username")
    ]


def _in_order(line: Line) -> tuple[date, int, str]:
    return line.submitted or LATEST, line.item, line.activity


def _revisions(project: Project) -> QuerySet[Any]:
    """Those that people saved themselves. A proposal counts as an annotation."""
    saved = Revision.objects.filter(is_carried=False).exclude(request_id__startswith=RELABELLING)
    is_handed_in = Q(submitted=True) | Q(is_proposal=True)
    earlier = saved.filter(is_handed_in, annotation=OuterRef("annotation"), pk__lt=OuterRef("pk"))
    found = saved.filter(annotation__item__project=project, annotation__author__isnull=False)
    return found.alias(is_first=is_handed_in & Q(~Exists(earlier))).annotate(
        person=F("annotation__author"),
        text_id=F("annotation__item"),
        activity=_either(Q(annotation__is_review=True), "review", "annotation"),
    )


def _exercises(project: Project) -> QuerySet[Any]:
    """A hidden check counts as an annotation, or the person's statement would give it away."""
    earlier = Save.objects.filter(
        submitted=True, attempt=OuterRef("attempt"), pk__lt=OuterRef("pk")
    )
    found = Save.objects.filter(attempt__project=project)
    return found.alias(is_first=Q(submitted=True) & Q(~Exists(earlier))).annotate(
        person=F("attempt__user"),
        text_id=F("attempt__item"),
        activity=_either(Q(attempt__is_check=True), "annotation", "practice"),
    )


def _send_backs(project: Project) -> QuerySet[Any]:
    found = Note.objects.filter(item__project=project, recipient__isnull=False)
    return found.annotate(person=F("recipient"), text_id=F("item"), activity=Value("annotation"))


def _either(condition: Q, then: Activity, otherwise: Activity) -> Case:
    return Case(When(condition, then=Value(then)), default=Value(otherwise))


def totals_table(found: Iterable[Statement]) -> Iterator[Iterable[object]]:
    yield "person", "texts", "size", "reviews", "active_seconds", "send_backs"
    for one in found:
        yield one.user.username, one.texts, one.size, one.reviews, one.seconds, one.send_backs


def lines_table(found: Iterable[Statement]) -> Iterator[Iterable[object]]:
    about = "item", "file", "title", "size"
    yield "person", *about, "activity", "submitted", "active_seconds", "send_backs"
    for one in found:
        yield from ((one.user.username, *vars(line).values()) for line in one.lines)
