from collections.abc import Sequence
from typing import Any

from django.db.models import Count
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.accounts.models import User
from annotate.config.api import ErrorSerializer, validated
from annotate.projects.access import ADMIN, get_project, visible_projects
from annotate.projects.fields import option_fields
from annotate.projects.kinds import kind_names
from annotate.projects.models import MAX_ANNOTATORS, Member, Project, Role
from annotate.projects.services import configure, create_project

MAX_LEASE_MINUTES = 7 * 24 * 60
MAX_PHRASES, MAX_PHRASE_LENGTH = 50, 50


def phrases(help_text: str) -> serializers.ListField:
    phrase = serializers.CharField(max_length=MAX_PHRASE_LENGTH)
    return serializers.ListField(child=phrase, max_length=MAX_PHRASES, help_text=help_text)


class CountsSerializer(serializers.Serializer[Any]):
    new = serializers.IntegerField()
    predicted = serializers.IntegerField()
    started = serializers.IntegerField()
    disputed = serializers.IntegerField()
    finished = serializers.IntegerField()


class NewProjectSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    kind = serializers.ChoiceField(kind_names(), default=kind_names()[0])
    has_starter = serializers.BooleanField(
        default=True, help_text="If off, the project has no model until one is trained or uploaded."
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | option_fields(required=False)


class ProjectSettingsSerializer(serializers.Serializer[Any]):
    order = serializers.ChoiceField(Project.Order.choices, help_text="Of the queue.")
    lease_minutes = serializers.IntegerField(min_value=1, max_value=MAX_LEASE_MINUTES)
    double_percent = serializers.IntegerField(
        min_value=0, max_value=100, help_text="Of items, which go to several people."
    )
    overlap = serializers.IntegerField(
        min_value=2, max_value=MAX_ANNOTATORS, help_text="How many people those items go to."
    )
    assigned_only = serializers.BooleanField(help_text="The queue gives only assigned items.")
    openers = phrases("That open the passage to take from an imported judgment.")
    closers = phrases("That close it.")
    blind_percent = serializers.IntegerField(
        min_value=0, max_value=100, help_text="Of items, annotated without the prediction."
    )
    retrain_every = serializers.IntegerField(
        min_value=0, max_value=1_000_000, help_text="Finished items between runs; 0 is never."
    )
    activate_better = serializers.BooleanField(
        help_text="Activate a new version by itself, if it is better on the held-out items."
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | option_fields()


class ProjectSerializer(ProjectSettingsSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.ChoiceField(kind_names())
    role = serializers.ChoiceField(Role.choices, read_only=True)
    is_admin = serializers.BooleanField(read_only=True)
    counts = CountsSerializer(read_only=True)
    created_at = serializers.DateTimeField()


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
        own = {"role": role, "is_admin": role == ADMIN, "counts": counts[project.pk]}
        rows.append(ProjectSerializer(vars(project) | project.option_values | own).data)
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
        project = create_project(**validated(NewProjectSerializer, request.data))
        return Response(describe([project], user_of(request))[0], status=201)


class ProjectDetail(APIView):
    @extend_schema(responses=ProjectSerializer)
    def get(self, request: Request, pk: int) -> Response:
        project = get_project(request, pk)
        return Response(describe([project], user_of(request))[0])

    @extend_schema(request=ProjectSettingsSerializer, responses=ProjectSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """New shares apply to the items that nobody has had yet."""
        project = get_project(request, pk, needs=ADMIN)
        configure(project, **validated(ProjectSettingsSerializer, request.data, partial=True))
        return Response(describe([project], user_of(request))[0])


urlpatterns = [
    path("projects/", ProjectList.as_view()),
    path("projects/<int:pk>/", ProjectDetail.as_view()),
]
