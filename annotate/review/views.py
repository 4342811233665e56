from django.db import transaction
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, validated
from annotate.corpus.models import Item
from annotate.projects.access import REVIEWER, get_project, get_row
from annotate.review import decisions, serializers
from annotate.review.editor import open_review
from annotate.work import detours, queue
from annotate.work.views.annotation_serializers import RevisionSerializer, WorkSerializer
from annotate.work.views.annotations import DONE, SAVED


class Next(APIView):
    @extend_schema(request=serializers.NextSerializer, responses=serializers.NextItemSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Lease an item to this person. It is the same one until they submit, skip or flag it."""
        project, user = get_project(request, pk), user_of(request)
        if validated(serializers.NextSerializer, request.data)["review"]:
            return Response(
                {"item": decisions.peek(get_project(request, pk, needs=REVIEWER), user)}
            )
        return Response(
            {"item": detours.current().next_item(project, user) or queue.take(project, user)}
        )


class Waiting(APIView):
    @extend_schema(responses=serializers.WaitingSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """How many items wait for a reviewer."""
        disputed, proposed = decisions.waiting(get_project(request, pk, needs=REVIEWER))
        return Response({"disputed": disputed.count(), "proposed": proposed.count()})


class Review(APIView):
    @extend_schema(responses={200: WorkSerializer, 409: ErrorSerializer})
    def get(self, request: Request, pk: int) -> Response:
        """The item with every answer. Until all are submitted, this gets 409."""
        item = get_row(request, Item, pk, needs=REVIEWER)
        return Response(WorkSerializer(open_review(item, user_of(request))).data)

    @extend_schema(request=serializers.ReviewSerializer, responses=SAVED)
    @transaction.atomic  # a save whose answer fails is not kept
    def post(self, request: Request, pk: int) -> Response:
        """Save the reviewer's labels. Submitting approves them; a stale `basis` then gets 409."""
        item = get_row(request, Item, pk, needs=REVIEWER)
        save = validated(serializers.ReviewSerializer, request.data)
        revision = decisions.save_review(item, user_of(request), **save)
        return Response(RevisionSerializer(revision).data, status=201)


class SendBack(APIView):
    @extend_schema(request=serializers.SendBackSerializer, responses=DONE)
    def post(self, request: Request, pk: int) -> Response:
        """Return answers to their authors, by user id, with a comment. A stale `basis` gets 409."""
        item = get_row(request, Item, pk, needs=REVIEWER)
        form = validated(serializers.SendBackSerializer, request.data)
        decisions.send_back(item, user_of(request), **form)
        return Response(status=204)


urlpatterns = [
    path("projects/<int:pk>/next/", Next.as_view()),
    path("projects/<int:pk>/to-review/", Waiting.as_view()),
    path("items/<int:pk>/review/", Review.as_view()),
    path("items/<int:pk>/send-back/", SendBack.as_view()),
]
