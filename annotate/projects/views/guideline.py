from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, Pages, validated
from annotate.projects.access import ADMIN, get_project
from annotate.projects.guideline import current_guideline, save_guideline
from annotate.projects.models import GuidelineVersion

MAX_GUIDELINE_LENGTH = 100_000


class GuidelineSerializer(serializers.Serializer[Any]):
    guideline = serializers.CharField(
        source="text",
        allow_blank=True,
        trim_whitespace=False,
        max_length=MAX_GUIDELINE_LENGTH,
        help_text="Markdown.",
    )
    version = serializers.IntegerField(source="number", read_only=True)
    base = serializers.IntegerField(
        write_only=True, required=False, help_text="The version that was edited."
    )


class GuidelineVersionSerializer(GuidelineSerializer):
    author = serializers.CharField(allow_null=True)
    created_at = serializers.DateTimeField()


class Guideline(APIView):
    @extend_schema(responses=GuidelineSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(GuidelineSerializer(current_guideline(get_project(request, pk))).data)

    @extend_schema(
        request=GuidelineSerializer, responses={200: GuidelineSerializer, 409: ErrorSerializer}
    )
    def put(self, request: Request, pk: int) -> Response:
        """Save a new version. A stale `base` gets 409."""
        project = get_project(request, pk, needs=ADMIN)
        form = validated(GuidelineSerializer, request.data)
        return Response(
            GuidelineSerializer(save_guideline(project, by=user_of(request), **form)).data
        )


class GuidelineHistory(ListAPIView[GuidelineVersion]):
    """Every version, the latest first."""

    serializer_class = GuidelineVersionSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[GuidelineVersion]:
        versions = get_project(self.request, self.kwargs["pk"]).guidelines
        return versions.select_related("author").order_by("-number")


urlpatterns = [
    path("projects/<int:pk>/guideline/", Guideline.as_view()),
    path("projects/<int:pk>/guideline/history/", GuidelineHistory.as_view()),
]
