from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, validated
from annotate.corpus.models import Item
from annotate.projects.access import ADMIN, get_project, get_row, has_role
from annotate.search import examples
from annotate.search.models import Example
from annotate.search.precedents import precedents_for
from annotate.search.views import serializers


class Precedents(APIView):
    @extend_schema(
        request=serializers.PrecedentQuestionSerializer,
        responses={200: serializers.PrecedentsSerializer, 400: ErrorSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """How finished work labelled the cases most like the one at this place of these labels."""
        item = get_row(request, Item, pk, even_archived=True)
        asked = validated(serializers.PrecedentQuestionSerializer, request.data)
        found = precedents_for(item, user_of(request), **asked)
        return Response(serializers.PrecedentsSerializer(found).data)


class LabelGuide(APIView):
    @extend_schema(responses=serializers.LabelGuideSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The guideline's entry for each label, and the model examples."""
        project, user = get_project(request, pk), user_of(request)
        is_lead = has_role(user, project, ADMIN)
        shown = [one for one in examples.examples_for(project, user) if one.hit or is_lead]
        found = {"entries": examples.guideline_entries(project), "examples": shown}
        return Response(serializers.LabelGuideSerializer(found).data)


class Examples(APIView):
    @extend_schema(
        request=serializers.NewExampleSerializer, responses={204: None, 400: ErrorSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Mark a case of the item's final labels as a model example."""
        item = get_row(request, Item, pk, needs=ADMIN)
        examples.mark(item, **validated(serializers.NewExampleSerializer, request.data))
        return Response(status=204)


class ExampleDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        get_row(request, Example, pk, needs=ADMIN).delete()
        return Response(status=204)


urlpatterns = [
    path("items/<int:pk>/precedents/", Precedents.as_view()),
    path("items/<int:pk>/examples/", Examples.as_view()),
    path("examples/<int:pk>/", ExampleDetail.as_view()),
    path("projects/<int:pk>/guideline/labels/", LabelGuide.as_view()),
]
