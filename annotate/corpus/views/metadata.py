from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.config.api import validated
from annotate.corpus.metadata import keys_of, values_of
from annotate.projects.access import get_project


class MetadataQuerySerializer(serializers.Serializer[Any]):
    key = serializers.CharField(
        required=False, trim_whitespace=False, help_text="Whose values to list."
    )


class CountedSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    items = serializers.IntegerField()


class MetadataSerializer(serializers.Serializer[Any]):
    keys = CountedSerializer(many=True)
    values = CountedSerializer(many=True, help_text="Empty unless a key is given.")


class Metadata(APIView):
    @extend_schema(parameters=[MetadataQuerySerializer], responses=MetadataSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The 200 commonest keys of a project's metadata, and as many values of one of them."""
        project = get_project(request, pk)
        key = validated(MetadataQuerySerializer, request.query_params).get("key")
        found = {"keys": keys_of(project), "values": values_of(project, key) if key else []}
        return Response(MetadataSerializer(found).data)


urlpatterns = [path("projects/<int:pk>/metadata/", Metadata.as_view())]
