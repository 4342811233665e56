from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, Pages, validated
from annotate.corpus.models import Item
from annotate.projects.access import get_row
from annotate.work import comments, exposures, queue
from annotate.work.editor import labels_now, open_item
from annotate.work.models import Revision
from annotate.work.revisions import save_revision
from annotate.work.tutor import attempts
from annotate.work.tutor.pool import attempt_at
from annotate.work.views import annotation_serializers as serializers
from annotate.work.views.annotation_serializers import RevisionSerializer, WorkSerializer
from annotate.work.visibility import visible_revisions

SAVED = {201: RevisionSerializer, 400: ErrorSerializer, 409: ErrorSerializer}
DONE = {204: None, 400: ErrorSerializer, 409: ErrorSerializer}


class ItemDetail(APIView):
    @extend_schema(parameters=[serializers.OpenSerializer], responses=WorkSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The item, with the labels that this person continues from. It holds a slot for them."""
        item, user = get_row(request, Item, pk), user_of(request)
        how = validated(serializers.OpenSerializer, request.query_params)
        attempt = attempt_at(item, user)
        work = attempts.open_attempt(item, attempt) if attempt else open_item(item, user, **how)
        return Response(WorkSerializer(work).data)


class Revisions(ListAPIView[Revision]):
    """The revisions that this person may read, newest first."""

    serializer_class = serializers.PastRevisionSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Revision]:
        item = get_row(self.request, Item, self.kwargs["pk"])
        revisions = visible_revisions(item, user_of(self.request)).defer("labels")
        return revisions.select_related("annotation__author").order_by("-pk")

    @extend_schema(request=serializers.SaveSerializer, responses=SAVED)
    @transaction.atomic  # a save whose answer fails is not kept
    def post(self, request: Request, pk: int) -> Response:
        """Save or submit this person's labels.

        A stale `base` or `edition` gets 409. So does any save after an approval, and a submission
        while the item has any other `lock`: a draft is still kept then.
        """
        item = get_row(request, Item, pk)
        save = validated(serializers.SaveSerializer, request.data)
        if attempt := attempt_at(item, user_of(request)):
            revision = attempts.save_attempt(item, attempt, **save)
        else:
            revision = save_revision(item, user_of(request), **save)
        return Response(RevisionSerializer(revision).data, status=201)


class RevisionDetail(APIView):
    @extend_schema(responses=serializers.RevisionLabelsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Its labels, carried over to today's text. To restore them, save them as a new one."""
        item = get_row(request, Item, get_object_or_404(Revision, pk=pk).annotation.item_id)
        revision = get_object_or_404(visible_revisions(item, user_of(request)), pk=pk)
        exposures.record_labels(item, user_of(request), revision)
        return Response({"labels": labels_now(item, revision)})


class Skip(APIView):
    @extend_schema(request=None, responses=DONE)
    def post(self, request: Request, pk: int) -> Response:
        """Give the item up, and never be handed it again."""
        item, user = get_row(request, Item, pk), user_of(request)
        if attempt := attempt_at(item, user):
            attempts.skip_attempt(attempt)
        else:
            queue.skip(item, user)
        return Response(status=204)


class Flags(APIView):
    @extend_schema(request=serializers.CommentSerializer, responses=DONE)
    def post(self, request: Request, pk: int) -> Response:
        """Hold the item out of the queue, with a comment for the reviewers."""
        item = get_row(request, Item, pk)
        comments.flag(
            item, user_of(request), **validated(serializers.CommentSerializer, request.data)
        )
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Clear one's own flags or, as a reviewer, everyone's."""
        comments.clear_flags(get_row(request, Item, pk), user_of(request))
        return Response(status=204)


urlpatterns = [
    path("items/<int:pk>/", ItemDetail.as_view()),
    path("items/<int:pk>/revisions/", Revisions.as_view()),
    path("revisions/<int:pk>/", RevisionDetail.as_view()),
    path("items/<int:pk>/skip/", Skip.as_view()),
    path("items/<int:pk>/flags/", Flags.as_view()),
]
