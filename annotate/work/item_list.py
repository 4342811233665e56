"""The list of a project's items. It takes the same few queries however long it is."""

from collections.abc import Iterable, Sequence

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.db.models.lookups import Exact, IsNull

from annotate.accounts.models import User
from annotate.corpus.metadata import value_of
from annotate.corpus.models import Item, Part
from annotate.projects.access import REVIEWER, Row, has_role
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.work import detours
from annotate.work.comments import open_flags
from annotate.work.models import Assignment
from annotate.work.queue import holders
from annotate.work.selectors import proposals, returned

MARKS = ("flagged", "double", "blind", "skipped", "protected", "returned", "proposed")
NO_PART = "none"
PARTS = (*Part.values, NO_PART)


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
    without: Sequence[int] = (),
    withdrawn: bool | None = False,
) -> QuerySet[Item]:
    """Without a user, as an admin sees them. `withdrawn` is None for those of both sorts."""
    items = project.items.exclude(pk__in=without).order_by("pk")
    if withdrawn is not None:
        items = items.filter(is_withdrawn=withdrawn)
    if withdrawn is not False and not _sees_all(project, user):
        items = items.in_corpus()
    guises = _guises(project, user) if status or person or mark else {}
    if status:
        seeming = [pk for pk, guise in guises.items() if guise.status == status]
        items = items.filter(Q(status=status) & ~Q(pk__in=guises) | Q(pk__in=seeming))
    if search:
        items = items.filter(Q(title__icontains=search) | Q(source__icontains=search))
    if person:
        theirs = _visible(holders(browsing=False), project, user).filter(user=person)
        held = [pk for pk, guise in guises.items() if guise.is_held]
        own = held if user and person == user.pk else []
        items = items.filter(Q(pk__in=theirs.values("item")) | Q(pk__in=own))
    if mark:
        items = items.filter(_marked(project, user, guises)[mark])
    if part:
        items = items.filter(part="" if part == NO_PART else part)
    if key:
        found = value_of(key)
        items = items.filter(IsNull(found, False) if value is None else Exact(found, value))
    return items.filter(batch=batch) if batch else items


def selected(
    project: Project, wanted: Json, ids: Sequence[int] | None = None, *, user: User | None = None
) -> QuerySet[Item]:
    """What a filter matches, or only these of that. An item named by id may be a withdrawn one."""
    if ids is None:
        return matching(project, user, **wanted)
    return matching(project, user, **{"withdrawn": None, **wanted}).filter(pk__in=ids)


def _marked(project: Project, user: User | None, guises: dict[int, detours.Guise]) -> dict[str, Q]:
    skipped = _visible(Assignment.objects.filter(state=Assignment.State.SKIPPED), project, user)
    seem_skipped = [pk for pk, guise in guises.items() if not guise.is_held]
    return {
        "flagged": Q(pk__in=open_flags().values("item")),
        "double": Q(slots__gt=1),
        "blind": Q(is_blind=True) & ~Q(pk__in=guises),
        "skipped": Q(pk__in=skipped.values("item")) | Q(pk__in=seem_skipped),
        "protected": Q(is_protected=True) & ~Q(pk__in=guises),
        "returned": Q(pk__in=_visible(returned(), project, user, "author").values("item")),
        "proposed": Q(pk__in=_visible(proposals(), project, user, "author").values("item")),
    }


def rows(project: Project, user: User, pks: Sequence[int]) -> QuerySet[Item]:
    people = _visible(holders(browsing=False), project, user).select_related("user").order_by("pk")
    return (
        Item.objects.filter(pk__in=pks)
        .defer("content", "original")
        .annotate(
            model_version=F("prediction__model_version__number"),
            is_flagged=Exists(open_flags().filter(item=OuterRef("pk"))),
            is_returned=Exists(
                _visible(returned(), project, user, "author").filter(item=OuterRef("pk"))
            ),
            is_proposed=Exists(
                _visible(proposals(), project, user, "author").filter(item=OuterRef("pk"))
            ),
        )
        .prefetch_related(Prefetch("assignments", people, to_attr="holders"))
        .order_by("pk")
    )


def in_guises(project: Project, user: User, listed: Iterable[Item]) -> list[Item]:
    """Those `rows`, with the person's hidden checks looking like their other work."""
    found, guises = list(listed), _guises(project, user)
    for item in found:
        if guise := guises.get(item.pk):
            vars(item).update(
                status=guise.status,
                is_protected=False,
                is_blind=False,
                model_version=guise.model_version,
                holders=[Assignment(user=user, state=guise.state)] if guise.is_held else [],
            )
    return found


def _guises(project: Project, user: User | None) -> dict[int, detours.Guise]:
    return detours.current().guises(project, user) if user else {}


def _visible(
    found: QuerySet[Row], project: Project, user: User | None, owner: str = "user"
) -> QuerySet[Row]:
    """An annotator is not told who else has an item, or what became of their work."""
    return found if _sees_all(project, user) else found.filter(**{owner: user})


def _sees_all(project: Project, user: User | None) -> bool:
    return not user or has_role(user, project, REVIEWER)
