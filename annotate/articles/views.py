from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import ScopedRateThrottle
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.articles.paragraphs import divide
from annotate.articles.reparsing import reparse
from annotate.articles.schemas import (
    ParagraphsSerializer,
    ParseSerializer,
    ReparseSerializer,
)
from annotate.config.api import ErrorSerializer, validated
from annotate.corpus.models import Item
from annotate.projects.access import ADMIN, get_row


class Paragraphs(APIView):
    @extend_schema(
        request=ParagraphsSerializer,
        responses={204: None, 400: ErrorSerializer, 409: ErrorSerializer},
    )
    def put(self, request: Request, pk: int) -> Response:
        """Merge and split an article's paragraphs. Once anyone has worked on it, this gets 409."""
        item = get_row(request, Item, pk, needs=ADMIN)
        divide(item, user=user_of(request), **validated(ParagraphsSerializer, request.data))
        return Response(status=204)


class Reparse(APIView):
    throttle_classes = (ScopedRateThrottle,)
    throttle_scope = "reparse"

    @extend_schema(
        request=ReparseSerializer, responses={200: ParseSerializer, 400: ErrorSerializer}
    )
    def post(self, request: Request, pk: int) -> HttpResponse:
        """The tree that the parser builds around these pins, and its trace. Nothing is stored."""
        item = get_row(request, Item, pk)
        parse = reparse(item, user_of(request), **validated(ReparseSerializer, request.data))
        # A Response would hold the parse in a cycle, until the collector frees several at once.
        return HttpResponse(JSONRenderer().render(parse), JSONRenderer.media_type)


urlpatterns = [
    path("items/<int:pk>/paragraphs/", Paragraphs.as_view()),
    path("items/<int:pk>/reparse/", Reparse.as_view()),
]
