from typing import Any

from rest_framework import serializers

from annotate.config.api import MessageSerializer
from annotate.projects.fields import PlaceField, kind_field

Serializer = serializers.Serializer[Any]


class PracticeSerializer(Serializer):
    is_required = serializers.BooleanField(help_text="The queue opens only after a pass.")
    is_possible = serializers.BooleanField(help_text="There is a gold item left for them.")
    scores = serializers.ListField(child=serializers.FloatField(), help_text="Those that count.")


class MistakeSerializer(Serializer):
    place = PlaceField()
    message = MessageSerializer()
    label = serializers.CharField(allow_null=True)  # type: ignore[assignment]
    move = MessageSerializer(allow_null=True, help_text="What the parse should have done.")
    step = serializers.IntegerField(allow_null=True, help_text="Where in its trace, from 0.")


class FeedbackSerializer(Serializer):
    score = serializers.FloatField(help_text="The mean of `measures`.")
    first_score = serializers.FloatField(help_text="Of the first submission, which counts.")
    measures = serializers.DictField(child=serializers.FloatField(), help_text="F, in percent.")
    mistakes = MistakeSerializer(many=True)
    labels = kind_field("labels")


class AttemptFiguresSerializer(Serializer):
    count = serializers.IntegerField()
    score = serializers.FloatField(allow_null=True)
    model_score = serializers.FloatField(allow_null=True, help_text="Of the predictions alone.")


class StandingSerializer(Serializer):
    member = serializers.IntegerField()
    username = serializers.CharField()
    standing = serializers.ChoiceField(["free", "held", "passed", "granted"])
    practice = AttemptFiguresSerializer(help_text="The scores are of the last attempts.")
    checks = AttemptFiguresSerializer()


class StandingsSerializer(Serializer):
    gold = serializers.IntegerField(help_text="Protected, finished items.")
    people = StandingSerializer(many=True)
