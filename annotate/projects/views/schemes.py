from io import BytesIO

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.config.api import ErrorSerializer, validated
from annotate.formats.files import MAX_FILE_SIZE, File
from annotate.formats.scheme_files import read_scheme
from annotate.projects.access import get_project
from annotate.projects.kinds import get_kind
from annotate.projects.scheme_serializers import (
    ProjectSchemeSerializer,
    SchemeFileSerializer,
    SchemeKindSerializer,
    SchemeSerializer,
    describe_scheme,
)
from annotate.projects.schemes import checked, offered


class ProjectScheme(APIView):
    @extend_schema(responses=ProjectSchemeSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The project's relations or head patterns."""
        return Response(describe_scheme(get_project(request, pk)))


class Schemes(APIView):
    @extend_schema(parameters=[SchemeKindSerializer], responses=SchemeSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The schemes that come with Wenmai, and a blank one."""
        kind = get_kind(validated(SchemeKindSerializer, request.query_params)["kind"])
        return Response([scheme.to_dict() for scheme in offered(kind).values()])


class SchemeFile(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(
        request=SchemeFileSerializer, responses={200: SchemeSerializer, 400: ErrorSerializer}
    )
    def post(self, request: Request) -> Response:
        """The scheme in a .json, .rs3, .rs4 or .rel file. Nothing is stored."""
        form = validated(SchemeFileSerializer, request.data)
        data = form["file"].read(MAX_FILE_SIZE + 1)  # a reader may open its file more than once
        scheme = read_scheme(File(form["file"].name, lambda: BytesIO(data)))
        return Response(checked(get_kind(form["kind"]), scheme).to_dict())


urlpatterns = [
    path("projects/<int:pk>/scheme/", ProjectScheme.as_view()),
    path("schemes/", Schemes.as_view()),
    path("schemes/read/", SchemeFile.as_view()),
]
