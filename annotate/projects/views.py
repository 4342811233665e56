from typing import Any

from django.db.models import F, Q, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, Pages, validated
from annotate.jobs.serializers import JobSerializer
from annotate.projects import serializers
from annotate.projects.access import get_project, get_row, visible_projects
from annotate.projects.annotating import open_item, save_revision
from annotate.projects.exporting import start_export
from annotate.projects.models import Item
from annotate.projects.selectors import STATUS
from annotate.projects.serializers import ProjectSerializer
from annotate.projects.services import create_project, set_splitting


class ProjectList(APIView):
    @extend_schema(responses=ProjectSerializer(many=True))
    def get(self, request: Request) -> Response:
        projects = visible_projects(user_of(request)).order_by("-pk")
        return Response(ProjectSerializer(projects, many=True, context={"request": request}).data)

    @extend_schema(
        request=serializers.NewProjectSerializer,
        responses={201: ProjectSerializer, 400: ErrorSerializer},
    )
    def post(self, request: Request) -> Response:
        if not user_of(request).is_superuser:
            raise PermissionDenied
        project = create_project(**validated(serializers.NewProjectSerializer, request.data))
        return Response(ProjectSerializer(project, context={"request": request}).data, status=201)


class ProjectDetail(APIView):
    @extend_schema(responses=ProjectSerializer)
    def get(self, request: Request, pk: int) -> Response:
        project = get_project(request, pk)
        return Response(ProjectSerializer(project, context={"request": request}).data)

    @extend_schema(request=serializers.ProjectSettingsSerializer, responses=ProjectSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        project = get_project(request, pk, admin=True)
        set_splitting(project, **validated(serializers.ProjectSettingsSerializer, request.data))
        return Response(ProjectSerializer(project, context={"request": request}).data)


@extend_schema(parameters=[serializers.ItemFilterSerializer])
class ItemList(ListAPIView[Item]):
    serializer_class = serializers.ItemRowSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Any]:
        wanted = validated(serializers.ItemFilterSerializer, self.request.query_params)
        items = (
            get_project(self.request, self.kwargs["pk"])
            .items.defer("content", "original", "metadata")
            .annotate(status=STATUS, model_version=F("prediction__model_version__number"))
        )
        if status := wanted.get("status"):
            items = items.filter(status=status)
        if search := wanted.get("search"):
            items = items.filter(Q(title__icontains=search) | Q(source__icontains=search))
        return items.order_by("pk")


class ItemDetail(APIView):
    @extend_schema(responses=serializers.WorkSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The item, with the labels that this person continues from."""
        work = open_item(get_row(request, Item, pk), user_of(request))
        return Response(serializers.WorkSerializer(work, context={"request": request}).data)


class Revisions(APIView):
    @extend_schema(
        request=serializers.SaveSerializer,
        responses={201: serializers.RevisionSerializer, 400: ErrorSerializer, 409: ErrorSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Save or submit this person's labels. A stale `base` gets 409."""
        item = get_row(request, Item, pk)
        save = validated(serializers.SaveSerializer, request.data)
        revision = save_revision(item, user_of(request), **save)
        return Response(serializers.RevisionSerializer(revision).data, status=201)


class Exports(APIView):
    @extend_schema(
        request=serializers.ExportSerializer, responses={202: JobSerializer, 400: ErrorSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Pack the finished work into a zip, which is the job's download."""
        project = get_project(request, pk, admin=True)
        form = validated(serializers.ExportSerializer, request.data)
        job = start_export(project, form["format"], user=user_of(request))
        return Response(JobSerializer(job).data, status=202)
