from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import ListAPIView

from annotate.accounts.authentication import user_of
from annotate.config.api import MessageSerializer, Pages
from annotate.projects.access import ADMIN, get_project
from annotate.projects.log import events_of
from annotate.projects.models import Event


class EventSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    user = serializers.CharField(allow_null=True, help_text="Null for the command line.")
    action = serializers.CharField()
    message = MessageSerializer()
    created_at = serializers.DateTimeField()


class Log(ListAPIView[Event]):
    """Who took back or changed what, the latest first."""

    serializer_class = EventSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Event]:
        return events_of(get_project(self.request, self.kwargs["pk"], needs=ADMIN))


class DeletedProjectsLog(Log):
    """The logs of deleted projects, for a superuser."""

    def get_queryset(self) -> QuerySet[Event]:
        if not user_of(self.request).is_superuser:
            raise PermissionDenied
        return events_of(None)


urlpatterns = [
    path("projects/<int:pk>/log/", Log.as_view()),
    path("log/", DeletedProjectsLog.as_view()),
]
