from typing import Any

from django.core.files.storage import default_storage
from django.http import FileResponse, Http404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, validated
from annotate.formats.names import safe_stem
from annotate.jobs.models import Job
from annotate.jobs.serializers import JobSerializer
from annotate.projects.access import ADMIN, get_project, get_row
from annotate.releases.exporting import formats_help
from annotate.releases.models import Release
from annotate.releases.services import EXPORT, start_release


class SplitSerializer(serializers.Serializer[Any]):
    percents = serializers.ListField(
        child=serializers.IntegerField(), max_length=3, help_text="Of train, dev and test."
    )
    seed = serializers.IntegerField(min_value=0, max_value=2**32, default=1)


class ExportSerializer(serializers.Serializer[Any]):
    format = serializers.CharField(help_text=formats_help())
    name = serializers.CharField(
        max_length=100, allow_blank=True, default="", help_text="By default v1, v2 and so on."
    )
    split = SplitSerializer(required=False)


class ReleaseCountsSerializer(serializers.Serializer[Any]):
    items = serializers.IntegerField()
    size = serializers.IntegerField(help_text="Paragraphs or sentences.")
    parts = serializers.DictField(child=serializers.IntegerField())
    settled_by = serializers.DictField(child=serializers.IntegerField())
    left_out = serializers.DictField(child=serializers.IntegerField())


class ReleaseSerializer(serializers.ModelSerializer[Release]):
    format = serializers.CharField(source="summary.format")
    split = SplitSerializer(source="summary.split", allow_null=True)
    counts = ReleaseCountsSerializer(source="summary.counts")

    class Meta:
        model = Release
        fields = ("id", "name", "job", "format", "split", "counts", "sha256", "created_at")


class Exports(APIView):
    @extend_schema(
        request=ExportSerializer,
        responses={202: JobSerializer, 400: ErrorSerializer, 409: ErrorSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Freeze the final work as a release, which is the job's download."""
        project = get_project(request, pk, needs=ADMIN)
        form = validated(ExportSerializer, request.data)
        job = start_release(project, user=user_of(request), **form)
        return Response(JobSerializer(job).data, status=202)


class ReleaseList(APIView):
    @extend_schema(responses=ReleaseSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        releases = get_project(request, pk, needs=ADMIN).releases.order_by("-pk")
        return Response(ReleaseSerializer(releases, many=True).data)


class Download(APIView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> FileResponse:
        """The zip of the release that this job made."""
        job = get_row(request, Job, pk, needs=ADMIN)
        if release := Release.objects.filter(job=job).first():
            path, name = release.path, release.name
        elif (job.kind, job.status) == (EXPORT.name, Job.Status.SUCCEEDED):
            path, name = f"exports/{job.pk}.zip", str(job.pk)  # from before exports had names
        else:
            raise Http404
        stem = safe_stem(f"{job.project.name}-{name}-{job.params['format']}")
        return FileResponse(default_storage.open(path), as_attachment=True, filename=f"{stem}.zip")


urlpatterns = [
    path("projects/<int:pk>/exports/", Exports.as_view()),
    path("projects/<int:pk>/releases/", ReleaseList.as_view()),
    path("jobs/<int:pk>/download/", Download.as_view()),
]
