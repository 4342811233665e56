"""Who may see and do what. To an outsider, a project's rows do not exist."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.shortcuts import get_object_or_404
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from annotate.accounts.authentication import user_of
from annotate.accounts.models import User
from annotate.projects.models import Member, Project

Row = TypeVar("Row", bound=Model)


def visible_projects(user: User) -> QuerySet[Project]:
    everything = Project.objects.all()
    return everything if user.is_superuser else everything.filter(members__user=user)


def is_admin(user: User, project: Project) -> bool:
    return user.is_superuser or project.members.filter(user=user, role=Member.Role.ADMIN).exists()


def get_project(request: Request, pk: int, *, admin: bool = False) -> Project:
    project = get_object_or_404(visible_projects(user_of(request)), pk=pk)
    if admin and not is_admin(user_of(request), project):
        raise PermissionDenied
    return project


def get_row(request: Request, model: type[Row], pk: int, *, admin: bool = False) -> Row:
    """A row of any model that has a `project`."""
    row = get_object_or_404(model, pk=pk)
    get_project(request, row.serializable_value("project"), admin=admin)
    return row
