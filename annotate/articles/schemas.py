"""The shapes of an article's JSON, for the OpenAPI schema. `Labels.check` does the validating."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from inference.discourse.relations import NAMES


@extend_schema_field(
    {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2},
    component_name="Span",
)
class SpanField(serializers.JSONField):
    """The first and last paragraph, counted from 1."""


class ArticleSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    dateline = serializers.CharField()
    paragraphs = serializers.ListField(child=serializers.CharField())


class NodeSerializer(serializers.Serializer[Any]):
    children = serializers.ListField(child=SpanField())
    relation = serializers.ChoiceField(NAMES)
    center = serializers.IntegerField(
        min_value=1, max_value=3, help_text="The nucleus: 1 left, 2 right, 3 all."
    )


class PredictedNodeSerializer(NodeSerializer):
    confidence = serializers.FloatField(help_text="That its span is in the right tree.")


class StepSerializer(serializers.Serializer[Any]):
    units = serializers.ListField(child=SpanField())
    split = serializers.ListField(child=serializers.FloatField())
    combine = serializers.ListField(child=serializers.FloatField())
    action = serializers.ChoiceField(["split", "combine"])
    boundary = serializers.IntegerField(help_text="The paragraph left of the chosen gap.")


class ParseSerializer(serializers.Serializer[Any]):
    nodes = PredictedNodeSerializer(many=True)
    trace = StepSerializer(many=True)


class TreeLabelsSerializer(serializers.Serializer[Any]):
    """A text that is null follows the suggestion."""

    nodes = NodeSerializer(many=True)
    topics = serializers.ListField(child=serializers.CharField(allow_null=True, allow_blank=True))
    lead = serializers.CharField(allow_null=True, allow_blank=True)
    abstract = serializers.CharField(allow_null=True, allow_blank=True)


class SummarySerializer(serializers.Serializer[Any]):
    topics = serializers.ListField(child=serializers.CharField())
    lead = serializers.CharField()
    abstract = serializers.CharField()


class RelationSerializer(serializers.Serializer[Any]):
    name = serializers.ChoiceField(NAMES)
    zh = serializers.CharField()
    category = serializers.ChoiceField(["Coordination", "Causality", "Elaboration"])
    usual_center = serializers.IntegerField()
    nary = serializers.BooleanField(help_text="May have more than two children.")


class ParagraphsSerializer(serializers.Serializer[Any]):
    edition = serializers.IntegerField(help_text="The edition that was divided anew.")
    starts = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="Where each new paragraph starts, in code points into the old ones run together.",
    )
