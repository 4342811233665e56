from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, validated
from annotate.projects.access import ADMIN, get_project
from annotate.projects.scheme_serializers import ProjectSchemeSerializer, describe_scheme
from annotate.work.schemes.changing import change_scheme, preview
from annotate.work.schemes.history import earlier_scheme
from annotate.work.views.scheme_serializers import (
    ConfirmedSchemeEditSerializer,
    EarlierSchemeSerializer,
    PastSchemeEditSerializer,
    SchemeEditSerializer,
    SchemePreviewSerializer,
    WhichSchemeSerializer,
)

LISTED = 20
REFUSED = {400: ErrorSerializer, 409: ErrorSerializer}


class SchemePreview(APIView):
    @extend_schema(
        request=SchemeEditSerializer, responses={200: SchemePreviewSerializer, **REFUSED}
    )
    def post(self, request: Request, pk: int) -> Response:
        """What an edit of the scheme would do, and to how much work. Nothing is stored."""
        project = get_project(request, pk, needs=ADMIN)
        shown = preview(project, **validated(SchemeEditSerializer, request.data))
        return Response(SchemePreviewSerializer(shown).data)


class SchemeChanges(APIView):
    @extend_schema(responses=PastSchemeEditSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The latest changes of the scheme, the latest first."""
        edits = get_project(request, pk, needs=ADMIN).scheme_edits.select_related("author")
        return Response(PastSchemeEditSerializer(edits.order_by("-pk")[:LISTED], many=True).data)

    @extend_schema(
        request=ConfirmedSchemeEditSerializer, responses={200: ProjectSchemeSerializer, **REFUSED}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Edit the scheme. Work and predictions follow.

        A stale `base` gets 409. So does an edit that alters work, unless it has `confirm`.
        """
        project = get_project(request, pk, needs=ADMIN)
        asked = validated(ConfirmedSchemeEditSerializer, request.data)
        confirm = asked.pop("confirm")
        changed = change_scheme(
            project, user_of(request), preview(project, **asked), confirm=confirm
        )
        return Response(describe_scheme(changed))


class EarlierScheme(APIView):
    @extend_schema(parameters=[WhichSchemeSerializer], responses=EarlierSchemeSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The scheme that a draft began from, and what has become of its labels."""
        project = get_project(request, pk, needs=ADMIN)
        base = validated(WhichSchemeSerializer, request.query_params)["base"]
        return Response(EarlierSchemeSerializer(earlier_scheme(project, base)).data)


urlpatterns = [
    path("projects/<int:pk>/scheme/preview/", SchemePreview.as_view()),
    path("projects/<int:pk>/scheme/changes/", SchemeChanges.as_view()),
    path("projects/<int:pk>/scheme/earlier/", EarlierScheme.as_view()),
]
