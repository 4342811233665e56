from dataclasses import fields
from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, Pages, validated
from annotate.corpus.arrivals import LabelUse
from annotate.corpus.imports import start_import
from annotate.corpus.models import Omissions, Upload
from annotate.corpus.omissions import omissions_of
from annotate.corpus.preview import preview
from annotate.corpus.uploads import discard, store_upload
from annotate.corpus.views import import_serializers as serializers
from annotate.formats.options import Reading
from annotate.formats.pseudonyms.replacing import NO_WISHES
from annotate.jobs.serializers import JobSerializer
from annotate.projects.access import ADMIN, get_project, get_row


def _label_use(form: dict[str, Any]) -> LabelUse:
    """Takes its fields out of the form."""
    return LabelUse(**{f.name: form.pop(f.name) for f in fields(LabelUse) if f.name in form})


class Imports(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(
        request=serializers.ImportSerializer, responses={202: JobSerializer, 400: ErrorSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Import files without a preview. The job's report names each one that did not go in."""
        project = get_project(request, pk, needs=ADMIN)
        form = validated(serializers.ImportSerializer, request.data)
        use, keep = _label_use(form), form.pop("keep_unfound", False)
        wishes = NO_WISHES if form.pop("pseudonymise", False) else None
        upload = store_upload(project, form.pop("files"), form.pop("paths", ()))
        reading = Reading.from_dict({"options": form, "keep_unfound": keep})
        job = start_import(
            upload, use, reading=reading, choices={}, user=user_of(request), pseudonyms=wishes
        )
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
        form = validated(serializers.FilesSerializer, request.data)
        upload = store_upload(project, form["files"], form.get("paths", ()))
        return Response(serializers.UploadSerializer(upload).data, status=201)


class UploadDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        discard(get_row(request, Upload, pk, needs=ADMIN))
        return Response(status=204)


class UploadPreview(APIView):
    @extend_schema(
        request=serializers.PreviewOptionsSerializer, responses=serializers.PreviewSerializer
    )
    def post(self, request: Request, pk: int) -> Response:
        """How the files would be read with these options. Nothing is imported."""
        upload = get_row(request, Upload, pk, needs=ADMIN)
        form = validated(serializers.PreviewOptionsSerializer, request.data)
        window = {name: form[name] for name in ("file", "skip") if name in form}
        shown = preview(
            upload, Reading.from_dict(form), pseudonyms=form.get("pseudonyms"), **window
        )
        return Response(serializers.PreviewSerializer(shown).data)


class UploadImport(APIView):
    @extend_schema(
        request=serializers.UploadImportSerializer,
        responses={202: JobSerializer, 400: ErrorSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Import the files. The job's report names each one that did not go in."""
        upload = get_row(request, Upload, pk, needs=ADMIN)
        form = validated(serializers.UploadImportSerializer, request.data)
        use, reading, choices = _label_use(form), Reading.from_dict(form), form.get("choices", {})
        job = start_import(
            upload,
            use,
            reading=reading,
            choices=choices,
            user=user_of(request),
            pseudonyms=form.get("pseudonyms"),
        )
        return Response(JobSerializer(job).data, status=202)


@extend_schema(parameters=[serializers.OmissionsFilterSerializer])
class LeftOut(ListAPIView[Omissions]):
    """What imports left out of the project's texts, by item."""

    serializer_class = serializers.OmissionsSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Omissions]:
        project = get_project(self.request, self.kwargs["pk"], needs=ADMIN)
        form = validated(serializers.OmissionsFilterSerializer, self.request.query_params)
        return omissions_of(project, form.get("job"))


urlpatterns = [
    path("projects/<int:pk>/imports/", Imports.as_view()),
    path("projects/<int:pk>/left-out/", LeftOut.as_view()),
    path("projects/<int:pk>/uploads/", UploadList.as_view()),
    path("uploads/<int:pk>/", UploadDetail.as_view()),
    path("uploads/<int:pk>/preview/", UploadPreview.as_view()),
    path("uploads/<int:pk>/import/", UploadImport.as_view()),
]
