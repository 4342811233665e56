from collections.abc import Sequence
from typing import Any

from django.db.models import Count
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.accounts.models import User
from annotate.config.api import ErrorSerializer, validated
from annotate.projects.access import ADMIN, get_project, visible_projects
from annotate.projects.documents import Json
from annotate.projects.kinds import get_kind
from annotate.projects.models import Member, Project
from annotate.projects.schemes import scheme_for
from annotate.projects.serializers import (
    CountsSerializer,
    NewProjectSerializer,
    ProjectSerializer,
    ProjectSettingsSerializer,
)
from annotate.projects.services import configure, create_project


def describe(projects: Sequence[Project], user: User) -> list[Any]:
    """In two queries, however many there are."""
    roles = dict(Member.objects.filter(user=user).values_list("project", "role"))
    counts = {project.pk: dict.fromkeys(CountsSerializer().fields, 0) for project in projects}
    items = Project.objects.filter(pk__in=counts, items__is_withdrawn=False)
    for pk, status, count in items.values_list("pk", "items__status").annotate(Count("items")):
        counts[pk][status] = count
    rows = []
    for project in projects:
        role = ADMIN if user.is_superuser else roles.get(project.pk)
        kind = project.get_kind()
        derived: Json = {"role": role, "is_admin": role == ADMIN, "counts": counts[project.pk]}
        derived |= {"formats": kind.files.formats, "recipes": kind.models.recipes}
        derived |= {"scheme_digest": project.scheme_digest}
        rows.append(ProjectSerializer(vars(project) | project.option_values | derived).data)
    return rows


class ProjectList(APIView):
    @extend_schema(responses=ProjectSerializer(many=True))
    def get(self, request: Request) -> Response:
        projects = visible_projects(user_of(request)).order_by("-pk")
        return Response(describe(list(projects), user_of(request)))

    @extend_schema(
        request=NewProjectSerializer, responses={201: ProjectSerializer, 400: ErrorSerializer}
    )
    def post(self, request: Request) -> Response:
        if not user_of(request).is_superuser:
            raise PermissionDenied
        asked = validated(NewProjectSerializer, request.data)
        if "scheme" in asked:
            asked["scheme"] = scheme_for(get_kind(asked["kind"]), asked["scheme"])
        project = create_project(**asked)
        return Response(describe([project], user_of(request))[0], status=201)


class ProjectDetail(APIView):
    @extend_schema(responses=ProjectSerializer)
    def get(self, request: Request, pk: int) -> Response:
        project = get_project(request, pk)
        return Response(describe([project], user_of(request))[0])

    @extend_schema(request=ProjectSettingsSerializer, responses=ProjectSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """New shares apply to the items that nobody has had yet."""
        project = get_project(request, pk, needs=ADMIN, even_archived=True)
        settings = validated(ProjectSettingsSerializer, request.data, partial=True)
        configure(project, by=user_of(request), **settings)
        return Response(describe([project], user_of(request))[0])


urlpatterns = [
    path("projects/", ProjectList.as_view()),
    path("projects/<int:pk>/", ProjectDetail.as_view()),
]
