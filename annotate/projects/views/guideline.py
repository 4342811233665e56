from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.config.api import validated
from annotate.projects.access import ADMIN, get_project
from annotate.projects.services import configure

MAX_GUIDELINE_LENGTH = 100_000


class GuidelineSerializer(serializers.Serializer[Any]):
    guideline = serializers.CharField(
        allow_blank=True,
        trim_whitespace=False,
        max_length=MAX_GUIDELINE_LENGTH,
        help_text="Markdown.",
    )


class Guideline(APIView):
    @extend_schema(responses=GuidelineSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(GuidelineSerializer(get_project(request, pk)).data)

    @extend_schema(request=GuidelineSerializer, responses=GuidelineSerializer)
    def put(self, request: Request, pk: int) -> Response:
        project = get_project(request, pk, needs=ADMIN)
        configure(project, **validated(GuidelineSerializer, request.data))
        return Response(GuidelineSerializer(project).data)


urlpatterns = [
    path("projects/<int:pk>/guideline/", Guideline.as_view()),
]
