from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, validated
from annotate.corpus.imports import start_import
from annotate.corpus.models import Upload
from annotate.corpus.preview import preview
from annotate.corpus.uploads import discard, store_upload
from annotate.corpus.views import import_serializers as serializers
from annotate.formats.options import Reading
from annotate.jobs.serializers import JobSerializer
from annotate.projects.access import ADMIN, get_project, get_row


class Imports(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(
        request=serializers.ImportSerializer, responses={202: JobSerializer, 400: ErrorSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Import files without a preview. The job's report names each one that did not go in."""
        project = get_project(request, pk, needs=ADMIN)
        form = validated(serializers.ImportSerializer, request.data)
        upload, gold = store_upload(project, form.pop("files")), form.pop("gold")
        reading = Reading.from_dict({"options": form})
        job = start_import(upload, gold=gold, reading=reading, user=user_of(request))
        return Response(JobSerializer(job).data, status=202)


class UploadList(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(
        request=serializers.FilesSerializer,
        responses={201: serializers.UploadSerializer, 400: ErrorSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Hold files for a day, to be previewed and then imported."""
        project = get_project(request, pk, needs=ADMIN)
        upload = store_upload(
            project, validated(serializers.FilesSerializer, request.data)["files"]
        )
        return Response(serializers.UploadSerializer(upload).data, status=201)


class UploadDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        discard(get_row(request, Upload, pk, needs=ADMIN))
        return Response(status=204)


class UploadPreview(APIView):
    @extend_schema(request=serializers.ReadingSerializer, responses=serializers.PreviewSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """How the files would be read with these options. Nothing is stored."""
        upload = get_row(request, Upload, pk, needs=ADMIN)
        reading = Reading.from_dict(validated(serializers.ReadingSerializer, request.data))
        return Response(serializers.PreviewSerializer(preview(upload, reading)).data)


class UploadImport(APIView):
    @extend_schema(
        request=serializers.UploadImportSerializer,
        responses={202: JobSerializer, 400: ErrorSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Import the files. The job's report names each one that did not go in."""
        upload = get_row(request, Upload, pk, needs=ADMIN)
        form = validated(serializers.UploadImportSerializer, request.data)
        reading = Reading.from_dict(form)
        job = start_import(upload, gold=form["gold"], reading=reading, user=user_of(request))
        return Response(JobSerializer(job).data, status=202)


urlpatterns = [
    path("projects/<int:pk>/imports/", Imports.as_view()),
    path("projects/<int:pk>/uploads/", UploadList.as_view()),
    path("uploads/<int:pk>/", UploadDetail.as_view()),
    path("uploads/<int:pk>/preview/", UploadPreview.as_view()),
    path("uploads/<int:pk>/import/", UploadImport.as_view()),
]
