"""Who may see and do what. To an outsider, a project's rows do not exist."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.shortcuts import get_object_or_404
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from annotate.accounts.authentication import user_of
from annotate.accounts.models import User
from annotate.projects.models import Project, Role
from annotate.projects.selectors import require_unarchived

Row = TypeVar("Row", bound=Model)

ADMIN, REVIEWER, ANNOTATOR = Role.ADMIN, Role.REVIEWER, Role.ANNOTATOR


def visible_projects(user: User) -> QuerySet[Project]:
    everything = Project.objects.all()
    return everything if user.is_superuser else everything.filter(members__user=user)


def role_of(user: User, project: Project) -> str | None:
    if user.is_superuser:
        return ADMIN
    return project.members.filter(user=user).values_list("role", flat=True).first()


def has_role(user: User, project: Project, role: Role) -> bool:
    """That role, or a higher one."""
    return role_of(user, project) in Role.values[: Role.values.index(role) + 1]


def get_project(
    request: Request, pk: int, *, needs: Role = ANNOTATOR, even_archived: bool = False
) -> Project:
    """An archived project refuses any request but a read, unless `even_archived`."""
    project = get_object_or_404(visible_projects(user_of(request)), pk=pk)
    if needs != ANNOTATOR and not has_role(user_of(request), project, needs):
        raise PermissionDenied
    if request.method not in SAFE_METHODS and not even_archived:
        require_unarchived(project)
    return project


def get_row(
    request: Request,
    model: type[Row],
    pk: int,
    *,
    needs: Role = ANNOTATOR,
    even_archived: bool = False,
) -> Row:
    """A row of any model that has a `project`."""
    row = get_object_or_404(model, pk=pk)
    get_project(
        request, row.serializable_value("project"), needs=needs, even_archived=even_archived
    )
    return row
