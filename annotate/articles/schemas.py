"""The shapes of an article's JSON, for the OpenAPI schema. `Labels.check` does the validating."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from inference.discourse.decoding.steps import STRATEGIES

BELOW = "Only where the project's unit is below the paragraph."
SUGGESTED = "A model's suggestions. A text that is null is suggested by rule."


@extend_schema_field(
    {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2},
    component_name="Span",
)
class SpanField(serializers.JSONField):
    """The first and last leaf, counted from 1: segments if there are any, or else paragraphs."""


class SegmentSerializer(serializers.Serializer[Any]):
    """A leaf below the paragraph. Segments cover each paragraph, and never cross one."""

    paragraph = serializers.IntegerField(min_value=1)
    start = serializers.IntegerField(min_value=0, help_text="In code points, half-open.")
    end = serializers.IntegerField(min_value=1)


@extend_schema_field(SegmentSerializer(many=True))
class SegmentsField(serializers.JSONField):
    pass


class ArticleSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    dateline = serializers.CharField()
    paragraphs = serializers.ListField(child=serializers.CharField())
    segments = SegmentsField(required=False, help_text="Those that it came with, if any.")


class NodeSerializer(serializers.Serializer[Any]):
    children = serializers.ListField(child=SpanField())
    relation = serializers.CharField()
    center = serializers.IntegerField(
        min_value=1, max_value=3, help_text="The nucleus: 1 left, 2 right, 3 all."
    )


class RankedSerializer(serializers.Serializer[Any]):
    relation = serializers.CharField()
    confidence = serializers.FloatField()


class ViewSerializer(serializers.Serializer[Any]):
    source = serializers.CharField(  # type: ignore[assignment]
        allow_blank=True, help_text="Blank for the local model."
    )
    relation = serializers.CharField(allow_null=True, help_text="Null if it lacks the span.")


class PredictedNodeSerializer(NodeSerializer):
    confidence = serializers.FloatField(
        required=False, help_text="That its span is in the right tree. An import may lack it."
    )
    ranking = RankedSerializer(many=True, required=False, help_text="The likeliest relations.")
    disagreement = ViewSerializer(
        many=True, required=False, help_text="Where opinions are weighed, and the sources differ."
    )


class MoveSerializer(serializers.Serializer[Any]):
    action = serializers.ChoiceField(["split", "combine"])
    boundary = serializers.IntegerField(help_text="The leaf left of the chosen gap.")


class BoundariesSerializer(serializers.Serializer[Any]):
    split = serializers.ListField(child=serializers.IntegerField())
    combine = serializers.ListField(child=serializers.IntegerField())


class StepSerializer(MoveSerializer):
    """A prediction that an early version stored has none of the optional keys."""

    units = serializers.ListField(child=SpanField())
    split = serializers.ListField(child=serializers.FloatField())
    combine = serializers.ListField(child=serializers.FloatField())
    pinned = serializers.BooleanField(help_text="It carries out a person's decision.")
    against = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        required=False,
        help_text="The sources whose trees lack what it makes, if another's has that.",
    )
    one_decision = serializers.BooleanField(
        required=False, help_text="The other module's best move builds the same tree."
    )

    def get_fields(self) -> dict[str, Any]:
        """`required` is taken as an attribute."""
        return super().get_fields() | {
            "required": BoundariesSerializer(required=False, help_text="Moves that pins require."),
            "barred": BoundariesSerializer(required=False, help_text="Moves that break a pin."),
        }


class PinSerializer(serializers.Serializer[Any]):
    """The span is a node, and has whichever of these children, relation and Center are given."""

    span = SpanField()
    children = serializers.ListField(child=SpanField(), required=False)
    relation = serializers.CharField(required=False)
    center = serializers.IntegerField(min_value=1, max_value=3, required=False)
    route = MoveSerializer(
        many=True, required=False, help_text="The trace up to and including the person's move."
    )


@extend_schema_field(PinSerializer(many=True))
class PinsField(serializers.JSONField):
    pass


@extend_schema_field(NodeSerializer(many=True))
class NodesField(serializers.JSONField):
    pass


class ReparseSerializer(serializers.Serializer[Any]):
    prediction = serializers.IntegerField(help_text="The prediction that the person works from.")
    pins = PinsField(default=list)
    nodes = NodesField(default=list, help_text="Those that survive keep their labels.")
    segments = SegmentsField(
        required=False, help_text="That the spans count, if they are not the prediction's."
    )
    strategy = serializers.ChoiceField(STRATEGIES, default="both")
    rebuild = serializers.BooleanField(
        default=True, help_text="If off, `nodes` come back as they are, with their figures."
    )


class ParseSerializer(serializers.Serializer[Any]):
    segments = SegmentsField(required=False, help_text=BELOW)
    nodes = PredictedNodeSerializer(many=True)
    trace = StepSerializer(many=True)


class SummaryTextsSerializer(serializers.Serializer[Any]):
    topics = serializers.ListField(child=serializers.CharField(allow_null=True, allow_blank=True))
    lead = serializers.CharField(allow_null=True, allow_blank=True)
    abstract = serializers.CharField(allow_null=True, allow_blank=True)


class PredictedTreeSerializer(serializers.Serializer[Any]):
    segments = SegmentsField(required=False, help_text=BELOW)
    nodes = PredictedNodeSerializer(many=True)
    trace = StepSerializer(
        many=True, required=False, help_text="Absent if it was imported from another system."
    )
    suggested = SummaryTextsSerializer(required=False, help_text=SUGGESTED)


class OverruleSerializer(serializers.Serializer[Any]):
    """It holds for as long as the tree gives the span the `derived` function."""

    span = SpanField()
    function = serializers.CharField()
    derived = serializers.CharField()


class TreeLabelsSerializer(SummaryTextsSerializer):
    """A text that is null follows the suggestion. Below the paragraph, all are null."""

    segments = SegmentsField(required=False, help_text=BELOW)
    nodes = NodeSerializer(many=True)
    pins = PinSerializer(
        many=True, required=False, help_text="Oldest first. One that does not hold is not stored."
    )
    confirmed = SummaryTextsSerializer(
        required=False,
        help_text="The suggestions that a person has confirmed, word for word. One that is no "
        "longer suggested is not stored.",
    )
    suggested = SummaryTextsSerializer(required=False, help_text=SUGGESTED)
    functions = OverruleSerializer(
        many=True, required=False, help_text="The pragmatic functions that a person overruled."
    )


class SummarySerializer(serializers.Serializer[Any]):
    topics = serializers.ListField(child=serializers.CharField())
    lead = serializers.CharField()
    abstract = serializers.CharField()


class ParagraphsSerializer(serializers.Serializer[Any]):
    edition = serializers.IntegerField(help_text="The edition that was divided anew.")
    starts = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="Where each new paragraph starts, in code points into the old ones run together.",
    )
