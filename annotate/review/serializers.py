from typing import Any

from rest_framework import serializers

from annotate.work.views.annotation_serializers import CommentSerializer, DraftSerializer


class SendBackSerializer(CommentSerializer):
    to = serializers.ListField(child=serializers.IntegerField(), min_length=1, max_length=100)


class ReviewSerializer(DraftSerializer):
    basis = serializers.CharField(help_text="As the review was opened with.")


class NextSerializer(serializers.Serializer[Any]):
    review = serializers.BooleanField(default=False, help_text="Ask for a disputed item.")


class NextItemSerializer(serializers.Serializer[Any]):
    item = serializers.IntegerField(allow_null=True, help_text="Null if nothing is left.")
