from typing import Any

from django.db import transaction
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, validated
from annotate.corpus.models import Item
from annotate.projects.access import REVIEWER, get_project, get_row
from annotate.work import queue, review
from annotate.work.editor import open_review
from annotate.work.to_do import to_do
from annotate.work.tutor.handing_out import next_exercise
from annotate.work.views.annotation_serializers import (
    DraftSerializer,
    RevisionSerializer,
    WorkSerializer,
)
from annotate.work.views.annotations import SAVED


class ReviewSerializer(DraftSerializer):
    basis = serializers.CharField(allow_blank=True, help_text="As the review was opened with.")


class WaitingSerializer(serializers.Serializer[Any]):
    disputed = serializers.IntegerField()
    proposed = serializers.IntegerField(help_text="Protected items with a proposal.")


class ToDoSerializer(WaitingSerializer):
    """What is for reviewers is 0 for an annotator."""

    flagged = serializers.IntegerField()
    returned = serializers.IntegerField(help_text="This person's answers that were sent back.")
    held = serializers.IntegerField(help_text="Items that they hold and have not submitted.")
    has_more = serializers.BooleanField(help_text="The queue has an item for them.")


class NextSerializer(serializers.Serializer[Any]):
    review = serializers.BooleanField(default=False, help_text="Ask for an item to review.")


class NextItemSerializer(serializers.Serializer[Any]):
    item = serializers.IntegerField(allow_null=True, help_text="Null if nothing is left.")


class Next(APIView):
    @extend_schema(request=NextSerializer, responses=NextItemSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Lease an item to this person. It is the same one until they submit, skip or flag it."""
        project, user = get_project(request, pk), user_of(request)
        if validated(NextSerializer, request.data)["review"]:
            return Response({"item": review.peek(get_project(request, pk, needs=REVIEWER), user)})
        return Response({"item": next_exercise(project, user) or queue.take(project, user)})


class ToDo(APIView):
    @extend_schema(responses=ToDoSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """What waits for this person."""
        return Response(ToDoSerializer(to_do(get_project(request, pk), user_of(request))).data)


class Waiting(APIView):
    @extend_schema(responses=WaitingSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """How many items wait for a reviewer."""
        disputed, proposed = review.waiting(get_project(request, pk, needs=REVIEWER))
        return Response({"disputed": disputed.count(), "proposed": proposed.count()})


class Review(APIView):
    @extend_schema(responses={200: WorkSerializer, 409: ErrorSerializer})
    def get(self, request: Request, pk: int) -> Response:
        """The item with every answer. Until all are submitted, this gets 409."""
        item = get_row(request, Item, pk, needs=REVIEWER)
        return Response(WorkSerializer(open_review(item, user_of(request))).data)

    @extend_schema(request=ReviewSerializer, responses=SAVED)
    @transaction.atomic  # a save whose answer fails is not kept
    def post(self, request: Request, pk: int) -> Response:
        """Save the reviewer's labels. Submitting approves them; a stale `basis` then gets 409."""
        item = get_row(request, Item, pk, needs=REVIEWER)
        save = validated(ReviewSerializer, request.data)
        revision = review.save_review(item, user_of(request), **save)
        return Response(RevisionSerializer(revision).data, status=201)


urlpatterns = [
    path("projects/<int:pk>/next/", Next.as_view()),
    path("projects/<int:pk>/to-do/", ToDo.as_view()),
    path("projects/<int:pk>/to-review/", Waiting.as_view()),
    path("items/<int:pk>/review/", Review.as_view()),
]
