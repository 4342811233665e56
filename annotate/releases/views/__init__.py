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
from annotate.releases.archive import open_zip
from annotate.releases.draws import keep_release_draw
from annotate.releases.exporting import formats_help
from annotate.releases.models import Release
from annotate.releases.services import EXPORT, delete_release, start_release
from inference.schemes.fields import MAX_NAME


class SplitSerializer(serializers.Serializer[Any]):
    percents = serializers.ListField(
        child=serializers.IntegerField(), max_length=3, help_text="Of train, dev and test."
    )
    seed = serializers.IntegerField(min_value=0, max_value=2**32, default=1)
    balance_by = serializers.CharField(
        max_length=200, allow_blank=True, required=False, help_text="A key of the metadata."
    )


class ExportSerializer(serializers.Serializer[Any]):
    format = serializers.CharField(help_text=formats_help())
    name = serializers.CharField(
        max_length=100, allow_blank=True, default="", help_text="By default v1, v2 and so on."
    )
    split = SplitSerializer(required=False, help_text="Of the items that have no fixed part.")
    per_annotator = serializers.BooleanField(default=False, help_text="Add each one's answers.")
    anonymous = serializers.BooleanField(default=False, help_text="Number them, for their names.")
    labels_only = serializers.BooleanField(default=False, help_text="No wording of any text.")
    mapping = serializers.DictField(
        child=serializers.CharField(max_length=MAX_NAME),
        required=False,
        help_text="For some labels, the names that they have in this release.",
    )
    classes = serializers.BooleanField(default=False, help_text="Map the others to their classes.")


class ReleaseCountsSerializer(serializers.Serializer[Any]):
    items = serializers.IntegerField()
    size = serializers.IntegerField(help_text="Paragraphs or sentences.")
    parts = serializers.DictField(child=serializers.IntegerField())
    settled_by = serializers.DictField(child=serializers.IntegerField())
    left_out = serializers.DictField(child=serializers.IntegerField())
    flagged = serializers.IntegerField(required=False, help_text="Held back, if in `left_out`.")
    overlapping = serializers.IntegerField(
        required=False, help_text="With a twin, or a piece of their document, in a stricter part."
    )
    annotators = serializers.DictField(child=serializers.IntegerField(), required=False)


class KeptDrawSerializer(serializers.Serializer[Any]):
    fixed = serializers.IntegerField(help_text="How many items got a fixed part.")


class ReleaseSerializer(serializers.ModelSerializer[Release]):
    format = serializers.CharField(source="summary.format")
    split = SplitSerializer(source="summary.split", allow_null=True)
    counts = ReleaseCountsSerializer(source="summary.counts")
    labels_only = serializers.BooleanField(source="summary.labels_only", default=False)
    mapping = serializers.DictField(
        source="summary.mapping", child=serializers.CharField(), default=dict
    )
    licence = serializers.CharField(source="summary.licence", default="")

    class Meta:
        model = Release
        fields = (
            *("id", "name", "job", "format", "split", "counts", "sha256", "created_at"),
            *("labels_only", "mapping", "licence"),
        )


class Exports(APIView):
    @extend_schema(
        request=ExportSerializer,
        responses={202: JobSerializer, 400: ErrorSerializer, 409: ErrorSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Freeze the final work as a release, which is the job's download."""
        project = get_project(request, pk, needs=ADMIN, even_archived=True)
        form = validated(ExportSerializer, request.data)
        job = start_release(project, user=user_of(request), **form)
        return Response(JobSerializer(job).data, status=202)


class ReleaseList(APIView):
    @extend_schema(responses=ReleaseSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        releases = (
            get_project(request, pk, needs=ADMIN).releases.defer("statistics").order_by("-pk")
        )
        return Response(ReleaseSerializer(releases, many=True).data)


class ReleaseDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        delete_release(get_row(request, Release, pk, needs=ADMIN), user_of(request))
        return Response(status=204)


class KeepDraw(APIView):
    @extend_schema(request=None, responses={200: KeptDrawSerializer, 400: ErrorSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Give each item without a fixed part the one that it has in this release."""
        release = get_row(request, Release, pk, needs=ADMIN)
        return Response({"fixed": keep_release_draw(release, user_of(request))})


class Download(APIView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> FileResponse:
        """The zip of the release that this job made."""
        job = get_row(request, Job, pk, needs=ADMIN)
        unnamed = f"exports/{job.pk}.zip"  # from before exports had names
        if release := Release.objects.filter(job=job).first():
            stream, name = open_zip(release), release.name
        elif job.kind == EXPORT.name and default_storage.exists(unnamed):
            stream, name = default_storage.open(unnamed), str(job.pk)
        else:
            raise Http404
        form = job.params["format"] + ("-labels" if job.params.get("labels_only") else "")
        stem = safe_stem(f"{job.project.name}-{name}-{form}")
        return FileResponse(stream, as_attachment=True, filename=f"{stem}.zip")


urlpatterns = [
    path("projects/<int:pk>/exports/", Exports.as_view()),
    path("projects/<int:pk>/releases/", ReleaseList.as_view()),
    path("releases/<int:pk>/", ReleaseDetail.as_view()),
    path("releases/<int:pk>/keep-draw/", KeepDraw.as_view()),
    path("jobs/<int:pk>/download/", Download.as_view()),
]
