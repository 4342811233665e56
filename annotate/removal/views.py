from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, Pages, validated
from annotate.corpus.models import Batch
from annotate.jobs.serializers import JobSerializer
from annotate.projects.access import ADMIN, get_project, get_row
from annotate.removal import erasing, history, serializers, undoing
from annotate.removal.projects import start_deletion
from annotate.removal.undoing import batches_of
from annotate.work.item_serializers import SelectionSerializer

STARTED = {202: JobSerializer, 400: ErrorSerializer, 409: ErrorSerializer}


class BatchList(ListAPIView[Batch]):
    """The imports that can be undone, the latest first."""

    serializer_class = serializers.BatchSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Batch]:
        return batches_of(get_project(self.request, self.kwargs["pk"], needs=ADMIN))


class ImportHistory(ListAPIView[Batch]):
    """Every import and what came of it, the latest first."""

    serializer_class = serializers.PastImportSerializer
    pagination_class = Pages

    def list(self, request: Request, pk: int) -> Response:
        project = get_project(request, pk, needs=ADMIN)
        keys: Any = self.paginate_queryset(history.keys_of(project))
        shown = self.get_serializer(history.imports_at(project, keys), many=True)
        return self.get_paginated_response(shown.data)


class UndoPreview(APIView):
    @extend_schema(request=None, responses=serializers.UndoingSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """What undoing the import would do. Nothing is changed."""
        batch = get_row(request, Batch, pk, needs=ADMIN)
        return Response(serializers.UndoingSerializer(undoing.preview(batch)).data)


class Undo(APIView):
    @extend_schema(request=serializers.UndoSerializer, responses=STARTED)
    def post(self, request: Request, pk: int) -> Response:
        """Take an import back. Its files can then be imported again."""
        batch = get_row(request, Batch, pk, needs=ADMIN)
        form = validated(serializers.UndoSerializer, request.data)
        job = undoing.start_undoing(batch, user_of(request), **form)
        return Response(JobSerializer(job).data, status=202)


class ErasurePreview(APIView):
    @extend_schema(request=SelectionSerializer, responses=serializers.ErasureSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """What would go with these items. Nothing is changed."""
        project = get_project(request, pk, needs=ADMIN, even_archived=True)
        form = validated(SelectionSerializer, request.data)
        items = erasing.select(project, form["filter"], form.get("items"))
        return Response(serializers.ErasureSerializer(erasing.preview(project, items)).data)


class Erasures(APIView):
    @extend_schema(request=serializers.EraseSerializer, responses=STARTED)
    def post(self, request: Request, pk: int) -> Response:
        """Erase items for good, with all that the preview names."""
        project = get_project(request, pk, needs=ADMIN, even_archived=True)
        form = validated(serializers.EraseSerializer, request.data)
        items = erasing.select(project, form.pop("filter"), form.pop("items", None))
        job = erasing.start_erasure(project, items, user_of(request), **form)
        return Response(JobSerializer(job).data, status=202)


class ProjectDeletion(APIView):
    @extend_schema(request=serializers.ConfirmationSerializer, responses=STARTED)
    def post(self, request: Request, pk: int) -> Response:
        """Delete the project. When that is done, the project and this job both give 404."""
        project = get_project(request, pk, needs=ADMIN, even_archived=True)
        form = validated(serializers.ConfirmationSerializer, request.data)
        job = start_deletion(project, user_of(request), **form)
        return Response(JobSerializer(job).data, status=202)


urlpatterns = [
    path("projects/<int:pk>/import-history/", ImportHistory.as_view()),
    path("projects/<int:pk>/batches/", BatchList.as_view()),
    path("batches/<int:pk>/undo/preview/", UndoPreview.as_view()),
    path("batches/<int:pk>/undo/", Undo.as_view()),
    path("projects/<int:pk>/erasures/preview/", ErasurePreview.as_view()),
    path("projects/<int:pk>/erasures/", Erasures.as_view()),
    path("projects/<int:pk>/deletion/", ProjectDeletion.as_view()),
]
