"""The shapes of a judgment's JSON, for the OpenAPI schema. `labels.clean` does the validating."""

from typing import Any

from django.db.models import BigIntegerField
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers


@extend_schema_field(
    {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2},
    component_name="Offsets",
)
class OffsetsField(serializers.JSONField):
    """A half-open span of code points in a sentence."""


class SentenceSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    start = serializers.IntegerField(allow_null=True, help_text="In the whole judgment.")
    cuts = serializers.ListField(
        child=serializers.IntegerField(), help_text="Where its comma fragments meet."
    )


class JudgmentSerializer(serializers.Serializer[Any]):
    document = serializers.CharField()
    part = serializers.IntegerField(help_text="A long judgment is several items.")
    text = serializers.CharField(help_text="This part of the whole; empty for loose sentences.")
    offset = serializers.IntegerField(help_text="Where `text` starts in the whole judgment.")
    sentences = SentenceSerializer(many=True)


class ArgumentSerializer(serializers.Serializer[Any]):
    role = serializers.CharField(help_text="One of the scheme's `roles`.")
    span = OffsetsField()
    confidence = serializers.FloatField(
        required=False, help_text="Only a model's draft has one, until the sentence is accepted."
    )


class UnitSerializer(serializers.Serializer[Any]):
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    head = OffsetsField(allow_null=True, help_text="Null only until the sentence is accepted.")
    pattern = serializers.CharField(required=False, help_text="A label of the project's scheme.")
    event = serializers.CharField(required=False, help_text="One of the scheme's `events`.")
    arguments = ArgumentSerializer(
        many=True, required=False, help_text="Absent if nobody has looked for any."
    )
    cleared = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="Until the sentence is accepted: the roles whose drafts a person removed.",
    )
    is_stale = serializers.BooleanField(
        required=False, help_text="Until then: its head has moved since its arguments were drafted."
    )


class SentenceLabelsSerializer(serializers.Serializer[Any]):
    units = UnitSerializer(many=True, help_text="They cover it, or are none if it has no head.")
    accepted = serializers.BooleanField()


class HeadLabelsSerializer(serializers.Serializer[Any]):
    sentences = SentenceLabelsSerializer(many=True)


class HeadViewSerializer(serializers.Serializer[Any]):
    source = serializers.CharField(help_text="Empty for the local model.")  # type: ignore[assignment]
    heads = serializers.ListField(child=OffsetsField(), help_text="Those that it has in the unit.")


class PredictedUnitSerializer(UnitSerializer):
    disagreement = HeadViewSerializer(
        many=True, required=False, help_text="Where opinions are weighed, and the sources differ."
    )
    confidence = serializers.FloatField(required=False, help_text="An imported one may lack it.")


class CandidateSerializer(serializers.Serializer[Any]):
    span = OffsetsField()
    pattern = serializers.CharField()
    event = serializers.CharField(required=False)
    confidence = serializers.FloatField(help_text="That it is a head.")
    moved_from = serializers.ListField(child=OffsetsField(), help_text="By regression.")
    by_regression = serializers.BooleanField(
        required=False, help_text="Only regression made it a candidate. Absent if not known."
    )


class TaggingSerializer(serializers.Serializer[Any]):
    units = PredictedUnitSerializer(many=True)
    candidates = CandidateSerializer(many=True, help_text="The likeliest first.")


class TaggedSentenceSerializer(serializers.Serializer[Any]):
    starts = serializers.ListField(
        child=serializers.FloatField(), help_text="Per character. Empty if it was imported."
    )
    ends = serializers.ListField(child=serializers.FloatField())
    split = TaggingSerializer(help_text="With the sentence cut into units.")
    whole = TaggingSerializer(help_text="With the sentence as one unit.")


class TaggedJudgmentSerializer(serializers.Serializer[Any]):
    sentences = TaggedSentenceSerializer(many=True)


@extend_schema_field(UnitSerializer(many=True))
class UnitsField(serializers.JSONField):
    """`labels.read_units` checks them."""


class RedraftSerializer(serializers.Serializer[Any]):
    prediction = serializers.IntegerField(min_value=1, max_value=BigIntegerField.MAX_BIGINT)
    sentence = serializers.IntegerField(min_value=1, help_text="From 1.")
    units = UnitsField()


class DraftedArgumentsSerializer(serializers.Serializer[Any]):
    arguments = serializers.ListField(
        child=ArgumentSerializer(many=True), help_text="For each of the units."
    )
