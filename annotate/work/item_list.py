"""The list of a project's items. It takes the same few queries however long it is."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import (
    Case,
    CharField,
    Exists,
    F,
    FloatField,
    IntegerField,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    Value,
    When,
)
from django.db.models.functions import Cast
from django.db.models.lookups import Exact, IsNull

from annotate.accounts.models import User
from annotate.corpus.metadata import value_of
from annotate.corpus.models import Item, Part
from annotate.projects.access import REVIEWER, Row, has_role
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.work.comments import open_flags
from annotate.work.models import Assignment
from annotate.work.queue import holders
from annotate.work.selectors import proposals, returned
from annotate.work.tutor.pool import HiddenCheck, Slot, hidden_checks

MARKS = ("flagged", "double", "blind", "skipped", "protected", "returned", "proposed")
NO_PART = "none"
PARTS = (*Part.values, NO_PART)
SORTS = ("size", "-size", "confidence", "-confidence")
# A blind text has none to show, and nor has a draft that is only another system's.
CONFIDENCE = Case(When(is_blind=False, prediction__model_version__source="", then="confidence"))


def matching(
    project: Project,
    user: User | None,
    *,
    status: str | None = None,
    search: str | None = None,
    person: int | None = None,
    mark: str | None = None,
    part: str | None = None,
    key: str | None = None,
    value: str | None = None,
    batch: int | None = None,
    min_size: int | None = None,
    max_size: int | None = None,
    min_confidence: float | None = None,
    max_confidence: float | None = None,
    sort: str | None = None,
    without: Sequence[int] = (),
    withdrawn: bool | None = False,
) -> QuerySet[Item]:
    """Without a user, as an admin sees them. `withdrawn` is None for those of both sorts."""
    items = project.items.exclude(pk__in=without).order_by("pk")
    if withdrawn is not None:
        items = items.filter(is_withdrawn=withdrawn)
    if withdrawn is not False and not _sees_all(project, user):
        items = items.in_corpus()
    checks = hidden_checks(project, user) if status or person or mark else {}
    if status:
        items = items.filter(Exact(_as_shown(checks)["shown_status"], status))
    if search:
        items = items.filter(Q(title__icontains=search) | Q(source__icontains=search))
    if person:
        theirs = _visible(holders(browsing=False), project, user).filter(user=person)
        is_asking = user and person == user.pk
        held = [pk for pk, check in checks.items() if is_asking and check.slot != Slot.SKIPPED]
        items = items.filter(Q(pk__in=theirs.values("item")) | Q(pk__in=held))
    if mark:
        items = items.filter(_marked(project, user, checks)[mark])
    if part:
        items = items.filter(part="" if part == NO_PART else part)
    if key:
        found = value_of(key)
        items = items.filter(IsNull(found, False) if value is None else Exact(found, value))
    if min_confidence is not None or max_confidence is not None or "confidence" in (sort or ""):
        items = items.alias(shown_confidence=_confidence(project, user))
    limits = {
        "size__gte": min_size,
        "size__lte": max_size,
        "shown_confidence__gte": min_confidence,
        "shown_confidence__lte": max_confidence,
    }
    items = items.filter(**{name: limit for name, limit in limits.items() if limit is not None})
    if sort:
        column = F("size" if "size" in sort else "shown_confidence")
        items = items.order_by(
            (column.desc if sort[0] == "-" else column.asc)(nulls_last=True), "pk"
        )
    return items.filter(batch=batch) if batch else items


def selected(
    project: Project, wanted: Json, ids: Sequence[int] | None = None, *, user: User | None = None
) -> QuerySet[Item]:
    """What a filter matches, or only these of that. An item named by id may be a withdrawn one."""
    if ids is None:
        return matching(project, user, **wanted)
    wanted = {"withdrawn": None, **wanted}
    return matching(project, user, **wanted).filter(pk__in=ids)


def _confidence(project: Project, user: User | None) -> Case | Cast:
    """Annotators see none: a hidden check has none, and would stand out."""
    return CONFIDENCE if _sees_all(project, user) else Cast(Value(None), FloatField())


def _as_shown(checks: dict[int, HiddenCheck]) -> dict[str, Any]:
    """The columns in which a hidden check must look like real work, and not like a gold item."""
    is_real = ~Q(pk__in=list(checks))
    return {
        "shown_status": _of_checks(checks, "status", F("status"), CharField()),
        "shown_protected": Q(is_protected=True) & is_real,
        "shown_blind": Q(is_blind=True) & is_real,
    }


def _of_checks(checks: dict[int, HiddenCheck], name: str, usual: Any, field: Any) -> Case:
    items = defaultdict(list)
    for pk, check in checks.items():
        items[getattr(check, name)].append(pk)
    cases = (When(pk__in=pks, then=Value(value)) for value, pks in items.items())
    return Case(*cases, default=usual, output_field=field)


def _marked(project: Project, user: User | None, checks: dict[int, HiddenCheck]) -> dict[str, Q]:
    skipped = _visible(Assignment.objects.filter(state=Assignment.State.SKIPPED), project, user)
    shown = _as_shown(checks)
    skipped_checks = [pk for pk, check in checks.items() if check.slot == Slot.SKIPPED]
    return {
        "flagged": Q(pk__in=open_flags().values("item")),
        "double": Q(slots__gt=1),
        "blind": shown["shown_blind"],
        "skipped": Q(pk__in=skipped.values("item")) | Q(pk__in=skipped_checks),
        "protected": shown["shown_protected"],
        "returned": Q(pk__in=_visible(returned(), project, user, "author").values("item")),
        "proposed": Q(pk__in=_visible(proposals(), project, user, "author").values("item")),
    }


def rows(project: Project, user: User, pks: Sequence[int]) -> QuerySet[Item]:
    viewer = None if _sees_all(project, user) else user
    people = (
        _visible(holders(browsing=False), project, viewer).select_related("user").order_by("pk")
    )
    checks, version = hidden_checks(project, user), F("prediction__model_version__number")
    return (
        Item.objects.filter(pk__in=pks)
        .defer("content", "original")
        .annotate(
            **_as_shown(checks),
            shown_confidence=_confidence(project, viewer),
            model_version=_of_checks(checks, "model_version", version, IntegerField()),
            check_slot=_of_checks(checks, "slot", None, CharField()),
            is_flagged=Exists(open_flags().filter(item=OuterRef("pk"))),
            is_returned=Exists(
                _visible(returned(), project, viewer, "author").filter(item=OuterRef("pk"))
            ),
            is_proposed=Exists(
                _visible(proposals(), project, viewer, "author").filter(item=OuterRef("pk"))
            ),
        )
        .prefetch_related(Prefetch("assignments", people, to_attr="holders"))
    )


def _visible(
    found: QuerySet[Row], project: Project, user: User | None, owner: str = "user"
) -> QuerySet[Row]:
    """An annotator is not told who else has an item, or what became of their work."""
    return found if _sees_all(project, user) else found.filter(**{owner: user})


def _sees_all(project: Project, user: User | None) -> bool:
    return not user or has_role(user, project, REVIEWER)
