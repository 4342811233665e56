"""The list of a project's items. It takes the same few queries however long it is."""

from collections.abc import Sequence

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item
from annotate.projects.access import REVIEWER, has_role
from annotate.projects.models import Project
from annotate.work.comments import open_flags
from annotate.work.models import Assignment
from annotate.work.queue import holders

MARKS = ("flagged", "double", "blind", "skipped")


def matching(
    project: Project,
    user: User,
    *,
    status: str | None = None,
    search: str | None = None,
    person: int | None = None,
    mark: str | None = None,
) -> QuerySet[Item]:
    items = project.items.order_by("pk")
    if status:
        items = items.filter(status=status)
    if search:
        items = items.filter(Q(title__icontains=search) | Q(source__icontains=search))
    if person:
        theirs = _visible(holders(), project, user).filter(user=person)
        items = items.filter(pk__in=theirs.values("item"))
    if mark:
        skipped = Assignment.objects.filter(state=Assignment.State.SKIPPED)
        conditions = (
            Q(pk__in=open_flags().values("item")),
            Q(slots__gt=1),
            Q(is_blind=True),
            Q(pk__in=_visible(skipped, project, user).values("item")),
        )
        items = items.filter(conditions[MARKS.index(mark)])
    return items


def rows(project: Project, user: User, pks: Sequence[int]) -> QuerySet[Item]:
    people = _visible(holders(), project, user).select_related("user").order_by("pk")
    return (
        Item.objects.filter(pk__in=pks)
        .defer("content", "original", "metadata")
        .annotate(
            model_version=F("prediction__model_version__number"),
            is_flagged=Exists(open_flags().filter(item=OuterRef("pk"))),
        )
        .prefetch_related(Prefetch("assignments", people, to_attr="holders"))
        .order_by("pk")
    )


def _visible(found: QuerySet[Assignment], project: Project, user: User) -> QuerySet[Assignment]:
    """An annotator is not told who else has an item."""
    return found if has_role(user, project, REVIEWER) else found.filter(user=user)
