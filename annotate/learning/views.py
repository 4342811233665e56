from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer
from annotate.jobs.serializers import JobSerializer
from annotate.learning.models import ModelVersion
from annotate.learning.retraining import start_training
from annotate.learning.versions import activate
from annotate.projects.access import ADMIN, get_project, get_row


class ModelVersionSerializer(serializers.ModelSerializer[ModelVersion]):
    parent_number = serializers.IntegerField(source="parent.number", allow_null=True)
    trained_on = serializers.SerializerMethodField()

    class Meta:
        model = ModelVersion
        read_only_fields = ("number", "is_active", "job", "created_at")
        fields = ("id", *read_only_fields, "parent_number", "trained_on")

    def get_trained_on(self, version: ModelVersion) -> int:
        return len(version.revisions)


class ModelVersionList(APIView):
    @extend_schema(responses=ModelVersionSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        versions = get_project(request, pk, needs=ADMIN).model_versions.select_related("parent")
        return Response(ModelVersionSerializer(versions.order_by("-number"), many=True).data)


class Trainings(APIView):
    @extend_schema(
        request=None, responses={202: JobSerializer, 400: ErrorSerializer, 409: ErrorSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Retrain the active model on the submitted work, giving a new, inactive version."""
        job = start_training(get_project(request, pk, needs=ADMIN), user=user_of(request))
        return Response(JobSerializer(job).data, status=202)


class Activate(APIView):
    @extend_schema(request=None, responses=ModelVersionSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Use this version, and pre-annotate the unstarted items again."""
        version = get_row(request, ModelVersion, pk, needs=ADMIN)
        activate(version)
        return Response(ModelVersionSerializer(version).data)
