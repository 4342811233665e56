from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, Pages, validated
from annotate.learning.predicting import hurry
from annotate.projects import notes, queue, reviewing
from annotate.projects.access import REVIEWER, get_project, get_row
from annotate.projects.annotating import save_revision
from annotate.projects.api import work_serializers as serializers
from annotate.projects.api.work_serializers import RevisionSerializer, WorkSerializer
from annotate.projects.history import visible_revisions
from annotate.projects.models import Item, Revision
from annotate.projects.opening import open_item, open_review

SAVED = {201: RevisionSerializer, 400: ErrorSerializer, 409: ErrorSerializer}
DONE = {204: None, 400: ErrorSerializer, 409: ErrorSerializer}


class Next(APIView):
    @extend_schema(request=serializers.NextSerializer, responses=serializers.NextItemSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Lease an item to this person. It is the same one until they submit, skip or flag it."""
        project, user = get_project(request, pk), user_of(request)
        if validated(serializers.NextSerializer, request.data)["review"]:
            return Response(
                {"item": reviewing.peek(get_project(request, pk, needs=REVIEWER), user)}
            )
        return Response({"item": queue.take(project, user)})


class ItemDetail(APIView):
    @extend_schema(responses=WorkSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The item, with the labels that this person continues from."""
        item = get_row(request, Item, pk)
        hurry(item)
        return Response(WorkSerializer(open_item(item, user_of(request))).data)


class Revisions(ListAPIView[Revision]):
    """The revisions that this person may read, newest first."""

    serializer_class = serializers.PastRevisionSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Revision]:
        item = get_row(self.request, Item, self.kwargs["pk"])
        revisions = visible_revisions(item, user_of(self.request)).defer("labels")
        return revisions.select_related("annotation__author").order_by("-pk")

    @extend_schema(request=serializers.SaveSerializer, responses=SAVED)
    def post(self, request: Request, pk: int) -> Response:
        """Save or submit this person's labels. A stale `base` gets 409, as does reviewed work."""
        item = get_row(request, Item, pk)
        save = validated(serializers.SaveSerializer, request.data)
        revision = save_revision(item, user_of(request), **save)
        return Response(RevisionSerializer(revision).data, status=201)


class RevisionDetail(APIView):
    @extend_schema(responses=serializers.RevisionLabelsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """To restore a revision, save its labels as a new one."""
        item = get_row(request, Item, get_object_or_404(Revision, pk=pk).annotation.item_id)
        revision = get_object_or_404(visible_revisions(item, user_of(request)), pk=pk)
        return Response({"labels": revision.labels})


class Skip(APIView):
    @extend_schema(request=None, responses=DONE)
    def post(self, request: Request, pk: int) -> Response:
        """Give the item up, and never be handed it again."""
        queue.skip(get_row(request, Item, pk), user_of(request))
        return Response(status=204)


class Flags(APIView):
    @extend_schema(request=serializers.CommentSerializer, responses=DONE)
    def post(self, request: Request, pk: int) -> Response:
        """Hold the item out of the queue, with a comment for the reviewers."""
        item = get_row(request, Item, pk)
        notes.flag(item, user_of(request), **validated(serializers.CommentSerializer, request.data))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Clear one's own flags or, as a reviewer, everyone's."""
        notes.clear_flags(get_row(request, Item, pk), user_of(request))
        return Response(status=204)


class Review(APIView):
    @extend_schema(responses={200: WorkSerializer, 409: ErrorSerializer})
    def get(self, request: Request, pk: int) -> Response:
        """The item with every answer. Until all are submitted, this gets 409."""
        item = get_row(request, Item, pk, needs=REVIEWER)
        return Response(WorkSerializer(open_review(item, user_of(request))).data)

    @extend_schema(request=serializers.ReviewSerializer, responses=SAVED)
    def post(self, request: Request, pk: int) -> Response:
        """Save the reviewer's labels. Submitting approves them as final."""
        item = get_row(request, Item, pk, needs=REVIEWER)
        save = validated(serializers.ReviewSerializer, request.data)
        revision = reviewing.save_review(item, user_of(request), **save)
        return Response(RevisionSerializer(revision).data, status=201)


class SendBack(APIView):
    @extend_schema(request=serializers.SendBackSerializer, responses=DONE)
    def post(self, request: Request, pk: int) -> Response:
        """Return answers to their authors, named by user id, with a comment."""
        item = get_row(request, Item, pk, needs=REVIEWER)
        form = validated(serializers.SendBackSerializer, request.data)
        reviewing.send_back(item, user_of(request), **form)
        return Response(status=204)
