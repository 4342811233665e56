from typing import Any

from django.db.models import Count, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import Pages, validated
from annotate.corpus.anchors import running_text
from annotate.corpus.models import Item
from annotate.projects.access import REVIEWER, get_row
from annotate.talk import serializers, threads
from annotate.talk.models import Thread
from annotate.talk.visibility import visible_threads
from annotate.work.views.annotations import DONE


def get_thread(request: Request, pk: int) -> Thread:
    thread = get_object_or_404(visible_threads(user_of(request)), pk=pk)
    get_row(request, Item, thread.item_id)
    return thread


class Threads(APIView):
    @extend_schema(parameters=[serializers.ReadingSerializer], responses=serializers.TalkSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The threads that this person may read. Those that were unread now count as read."""
        item, user = get_row(request, Item, pk), user_of(request)
        people = threads.people_of(item.project).exclude(pk=user.pk)
        how = validated(serializers.ReadingSerializer, request.query_params)
        talk = {"threads": threads.read(item, user, **how), "people": people}
        return Response(serializers.TalkSerializer(talk, context={"text": running_text(item)}).data)

    @extend_schema(request=serializers.NewThreadSerializer, responses=DONE)
    def post(self, request: Request, pk: int) -> Response:
        """Begin a thread. Addressed to nobody, it goes to the reviewers."""
        item = get_row(request, Item, pk)
        form = validated(serializers.NewThreadSerializer, request.data)
        threads.begin(item, user_of(request), **form)
        return Response(status=204)


class ThreadCounts(APIView):
    @extend_schema(responses=serializers.ThreadCountsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        visible = threads.threads_on(get_row(request, Item, pk), user_of(request))
        return Response(
            visible.aggregate(
                open=Count("pk", filter=Q(resolved_by=None)),
                unread=Count("pk", filter=Q(is_unread=True)),
            )
        )


class ThreadDetail(APIView):
    @extend_schema(request=serializers.ReplySerializer, responses=DONE)
    def post(self, request: Request, pk: int) -> Response:
        """Answer in it. Everyone in it, and whoever is addressed, finds that in their inbox."""
        thread = get_thread(request, pk)
        threads.reply(
            thread, user_of(request), **validated(serializers.ReplySerializer, request.data)
        )
        return Response(status=204)

    @extend_schema(request=serializers.ResolutionSerializer, responses=DONE)
    def put(self, request: Request, pk: int) -> Response:
        thread, form = (
            get_thread(request, pk),
            validated(serializers.ResolutionSerializer, request.data),
        )
        threads.resolve(thread, user_of(request) if form["is_resolved"] else None)
        return Response(status=204)


class Inbox(ListAPIView[Thread]):
    """The threads that this person is in, in all their projects. The unread come first."""

    serializer_class = serializers.InboxRowSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Thread]:
        return threads.inbox(user_of(self.request))

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        rows: list[Thread] = list(super().paginate_queryset(queryset) or ())
        threads.quote_latest(user_of(self.request), rows)
        return rows


class Unread(APIView):
    @extend_schema(responses=serializers.UnreadSerializer)
    def get(self, request: Request) -> Response:
        return Response({"unread": threads.count_unread(user_of(request))})


class SendBack(APIView):
    @extend_schema(request=serializers.SendBackSerializer, responses=DONE)
    def post(self, request: Request, pk: int) -> Response:
        """Return answers to their authors, by user id, with a comment. A stale `basis` gets 409."""
        item = get_row(request, Item, pk, needs=REVIEWER)
        form = validated(serializers.SendBackSerializer, request.data)
        threads.send_back(item, user_of(request), **form)
        return Response(status=204)


urlpatterns = [
    path("items/<int:pk>/threads/", Threads.as_view()),
    path("items/<int:pk>/threads/count/", ThreadCounts.as_view()),
    path("threads/<int:pk>/", ThreadDetail.as_view()),
    path("items/<int:pk>/send-back/", SendBack.as_view()),
    path("inbox/", Inbox.as_view()),
    path("inbox/unread/", Unread.as_view()),
]
