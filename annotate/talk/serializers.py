from typing import Any

from django.db.models import BigIntegerField
from rest_framework import serializers

from annotate.corpus.anchors import running_text
from annotate.projects.fields import PlaceField
from annotate.talk.models import ABOUT, Thread
from annotate.work.views.annotation_serializers import (
    CommentSerializer,
)

Serializer = serializers.Serializer[Any]

QUOTED = 16  # characters from each end


class ReplySerializer(CommentSerializer):
    to = serializers.IntegerField(
        min_value=1, max_value=BigIntegerField.MAX_BIGINT, required=False, help_text="A user's id."
    )


class SpotSerializer(Serializer):
    about = serializers.ChoiceField(ABOUT, default="text")
    place = PlaceField(required=False)


class NewThreadSerializer(ReplySerializer, SpotSerializer):
    edition = serializers.IntegerField(required=False, help_text="Of the text that it is about.")


class ResolutionSerializer(Serializer):
    is_resolved = serializers.BooleanField()


class RemarkSerializer(CommentSerializer):
    id = serializers.IntegerField()
    author = serializers.CharField()
    recipient = serializers.CharField(allow_null=True)
    created_at = serializers.DateTimeField()


class ThreadHeadSerializer(Serializer):
    id = serializers.IntegerField()
    about = serializers.ChoiceField(ABOUT)
    place = PlaceField()
    quote = serializers.SerializerMethodField(help_text="Of the text as it is now.")
    is_resolved = serializers.SerializerMethodField()
    is_unread = serializers.SerializerMethodField()

    def get_quote(self, thread: Thread) -> str:
        text = self.context.get("text") or running_text(thread.item)
        words = text[thread.start : thread.end].strip()
        return words if len(words) <= 2 * QUOTED else f"{words[:QUOTED]}…{words[-QUOTED:]}"

    def get_is_resolved(self, thread: Thread) -> bool:
        return thread.resolved_by_id is not None

    def get_is_unread(self, thread: Thread) -> bool:
        return bool(vars(thread)["is_unread"])


class ThreadSerializer(ThreadHeadSerializer):
    resolved_by = serializers.CharField(allow_null=True)
    remarks = RemarkSerializer(many=True, source="shown")
    withheld = serializers.IntegerField(help_text="Replies that only `reveal` shows as yet.")
    at_risk = serializers.CharField(
        allow_null=True, help_text="Who would lose their independence by reading a reply now."
    )


class ReadingSerializer(Serializer):
    reveal = serializers.BooleanField(
        default=False, help_text="Show replies even if that ends this person's independence."
    )


class AddresseeSerializer(Serializer):
    id = serializers.IntegerField()
    username = serializers.CharField()


class TalkSerializer(Serializer):
    threads = ThreadSerializer(many=True)
    people = AddresseeSerializer(many=True, help_text="Those who can be addressed.")


class ThreadCountsSerializer(Serializer):
    open = serializers.IntegerField()
    unread = serializers.IntegerField()


class InboxRowSerializer(ThreadHeadSerializer):
    item = serializers.IntegerField(source="item_id")
    title = serializers.CharField(source="item.title")
    project = serializers.IntegerField(source="item.project_id")
    project_name = serializers.CharField(source="item.project.name")
    last_by = serializers.CharField(source="last.author")
    last_at = serializers.DateTimeField(source="last.created_at")
    comment = serializers.CharField(
        allow_null=True, help_text="The latest. Null if it could cost an independent answer."
    )


class UnreadSerializer(Serializer):
    unread = serializers.IntegerField()


class SendBackSerializer(CommentSerializer):
    to = serializers.ListField(child=serializers.IntegerField(), min_length=1, max_length=100)
    spots = serializers.ListField(
        child=SpotSerializer(), max_length=50, required=False, help_text="That it points at."
    )
    basis = serializers.CharField(
        required=False, allow_blank=True, help_text="As the review was opened with."
    )
