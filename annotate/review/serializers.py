from typing import Any

from rest_framework import serializers

from annotate.talk.serializers import SpotSerializer
from annotate.work.views.annotation_serializers import CommentSerializer, DraftSerializer


class SendBackSerializer(CommentSerializer):
    to = serializers.ListField(child=serializers.IntegerField(), min_length=1, max_length=100)
    spots = serializers.ListField(
        child=SpotSerializer(), max_length=50, required=False, help_text="That it points at."
    )
    basis = serializers.CharField(
        required=False, allow_blank=True, help_text="As the review was opened with."
    )


class ReviewSerializer(DraftSerializer):
    basis = serializers.CharField(allow_blank=True, help_text="As the review was opened with.")


class WaitingSerializer(serializers.Serializer[Any]):
    disputed = serializers.IntegerField()
    proposed = serializers.IntegerField(help_text="Protected items with a proposal.")


class NextSerializer(serializers.Serializer[Any]):
    review = serializers.BooleanField(default=False, help_text="Ask for an item to review.")


class NextItemSerializer(serializers.Serializer[Any]):
    item = serializers.IntegerField(allow_null=True, help_text="Null if nothing is left.")
