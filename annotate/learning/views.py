from django.http import FileResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, validated
from annotate.formats.names import safe_stem
from annotate.jobs.serializers import JobSerializer
from annotate.learning.models import ModelVersion
from annotate.learning.retraining import start_training
from annotate.learning.serializers import (
    ModelRecordSerializer,
    ModelVersionSerializer,
    TrainingSerializer,
)
from annotate.learning.storage import zipped
from annotate.learning.versions import activate
from annotate.projects.access import ADMIN, get_project, get_row


class ModelVersionList(APIView):
    @extend_schema(responses=ModelVersionSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        versions = get_project(request, pk, needs=ADMIN).model_versions.select_related("parent")
        return Response(ModelVersionSerializer(versions.order_by("-number"), many=True).data)


class ModelVersionDetail(APIView):
    @extend_schema(responses=ModelRecordSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """All that its run recorded, with the revisions that it was trained and scored on."""
        return Response(ModelRecordSerializer(get_row(request, ModelVersion, pk, needs=ADMIN)).data)


class Trainings(APIView):
    @extend_schema(
        request=TrainingSerializer,
        responses={202: JobSerializer, 400: ErrorSerializer, 409: ErrorSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Train a new version on the finished work, and compare it with the active one."""
        project, user = get_project(request, pk, needs=ADMIN), user_of(request)
        form = validated(TrainingSerializer, request.data)
        if "encoder" in form and not user.is_superuser:
            raise PermissionDenied  # it has the worker read any folder, or download any model
        return Response(JobSerializer(start_training(project, user=user, **form)).data, status=202)


class Activate(APIView):
    @extend_schema(request=None, responses=ModelVersionSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Use this version, and pre-annotate the unstarted items again."""
        version = get_row(request, ModelVersion, pk, needs=ADMIN)
        activate(version)
        return Response(ModelVersionSerializer(version).data)


class Download(APIView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> FileResponse:
        """Its model folder. `--model` takes the zip as it is, or unpacked."""
        version = get_row(request, ModelVersion, pk, needs=ADMIN)
        stem = safe_stem(f"{version.project.name}-model-{version.number}")
        return FileResponse(zipped(version.folder), as_attachment=True, filename=f"{stem}.zip")


urlpatterns = [
    path("projects/<int:pk>/trainings/", Trainings.as_view()),
    path("projects/<int:pk>/models/", ModelVersionList.as_view()),
    path("models/<int:pk>/", ModelVersionDetail.as_view()),
    path("models/<int:pk>/download/", Download.as_view()),
    path("models/<int:pk>/activate/", Activate.as_view()),
]
