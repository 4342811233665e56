from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.config.api import MessageSerializer
from annotate.projects.access import get_project


class CategorySerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    names = MessageSerializer()
    colour = serializers.CharField()


class HeadFormSerializer(serializers.Serializer[Any]):
    test = serializers.ChoiceField(["repeats", "contains", "ends_with"])
    characters = serializers.CharField()


class SchemeLabelSerializer(CategorySerializer):
    category = serializers.CharField(allow_null=True)
    definitions = MessageSerializer()
    examples = MessageSerializer()
    key = serializers.CharField(allow_null=True, help_text="That chooses it in the editor.")
    centers = serializers.ListField(child=serializers.IntegerField(), help_text="Those allowed.")
    center = serializers.IntegerField(allow_null=True, help_text="The usual one.")
    is_nary = serializers.BooleanField(help_text="May have more than two children.")
    in_abstract = serializers.BooleanField(help_text="Its satellite counts in the abstract.")
    form = HeadFormSerializer(allow_null=True, help_text="By which a head is given this label.")


class SchemeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    categories = CategorySerializer(many=True)
    labels = SchemeLabelSerializer(many=True)
    default = serializers.CharField(help_text="The label of a new node or head.")
    default_list = serializers.CharField(allow_null=True, help_text="The label of a new list.")


class ProjectScheme(APIView):
    @extend_schema(responses=SchemeSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The project's relations or head patterns."""
        return Response(get_project(request, pk).rules.scheme.to_dict())


urlpatterns = [path("projects/<int:pk>/scheme/", ProjectScheme.as_view())]
