from typing import Any, get_args

from django.db.models import BigIntegerField
from rest_framework import serializers

from annotate.config.api import MessageSerializer
from annotate.projects.fields import PlaceField, kind_field, option_fields
from annotate.search.relabelling import MAX_CASES
from annotate.search.scope import STATUSES
from annotate.work.comments import MAX_NOTE_LENGTH
from annotate.work.item_list import PARTS
from inference.schemes import Layer

Serializer = serializers.Serializer[Any]

MAX_QUERY = 1000


def _words(help_text: str) -> serializers.CharField:
    return serializers.CharField(required=False, max_length=MAX_QUERY, help_text=help_text)


def _id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=BigIntegerField.MAX_BIGINT, **options)


class QuerySerializer(Serializer):
    layer = serializers.ChoiceField(
        get_args(Layer), required=False, help_text="“roles” finds arguments, and “events” types."
    )
    text = _words("It begins in the node, the head's unit or the argument. Spaces do not count.")
    smallest = serializers.BooleanField(default=False, help_text="Not the nodes above that one.")
    opens = _words("A child other than the first begins with it, or the head's unit does.")
    head = _words("The whole head.")
    label = _words("A relation, pattern, role or event type.")  # type: ignore[assignment]
    nuclearity = serializers.IntegerField(min_value=1, max_value=3, required=False)
    depth = serializers.IntegerField(min_value=1, max_value=1000, required=False)
    annotator = _id(required=False, help_text="Search this person's submissions.")
    status = serializers.ChoiceField(STATUSES, required=False, help_text="Of the items.")
    part = serializers.ChoiceField(PARTS, required=False)
    key = _words("Of the metadata.")
    value = _words("Under that key.")


class PagedQuerySerializer(QuerySerializer):
    page = serializers.IntegerField(min_value=1, max_value=10**7, default=1)


class HitSerializer(Serializer):
    item = serializers.IntegerField(source="item.pk")
    title = serializers.CharField(source="item.title")
    name = serializers.CharField(source="item.stem")
    revision = serializers.IntegerField(source="source.revision.pk")
    is_final = serializers.BooleanField()
    place = PlaceField(source="case.place")
    anchor = PlaceField(help_text="Its head's place, for an argument; or else its own.")
    head = serializers.CharField(allow_null=True, help_text="An argument's.")
    unit = serializers.IntegerField(source="case.unit", help_text="That head's number; or else 0.")
    span = serializers.ListField(child=serializers.IntegerField(), source="case.span")
    sentence = serializers.IntegerField(source="case.sentence", help_text="A head's; or else 0.")
    label = serializers.CharField(source="case.label")  # type: ignore[assignment]
    nuclearity = serializers.IntegerField(source="case.nuclearity")
    depth = serializers.IntegerField(source="case.depth")
    left = serializers.CharField()
    keyword = serializers.CharField(help_text="Empty at the gap between a node's children.")
    right = serializers.CharField()


class AuthoredHitSerializer(HitSerializer):
    author = serializers.SerializerMethodField(help_text="Only a reviewer is told.")

    def get_author(self, hit: Any) -> str | None:
        author = hit.source.revision.annotation.author
        return str(author) if author and self.context["names_people"] else None


class LabelCountSerializer(Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    count = serializers.IntegerField()


class PendingSerializer(Serializer):
    pending = serializers.IntegerField(help_text="Submissions that are not indexed yet.")


class ConcordanceSerializer(PendingSerializer):
    count = serializers.IntegerField()
    labels = LabelCountSerializer(many=True, help_text="Whichever label was asked for.")
    page_size = serializers.IntegerField()
    hits = AuthoredHitSerializer(many=True)


class FoundWorkSerializer(Serializer):
    content = kind_field("content")
    labels = kind_field("labels")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | option_fields("options")


class PrecedentQuestionSerializer(Serializer):
    labels = kind_field("labels")
    place = PlaceField()


class UsageSerializer(LabelCountSerializer):
    hits = HitSerializer(many=True)


class PrecedentsSerializer(PendingSerializer):
    labels = UsageSerializer(many=True)
    compared = serializers.IntegerField()


class NewExampleSerializer(Serializer):
    place = PlaceField()
    note = serializers.CharField(max_length=MAX_NOTE_LENGTH, allow_blank=True, default="")


class ExampleSerializer(Serializer):
    id = serializers.IntegerField(source="example.pk")
    item = serializers.IntegerField(source="example.item_id")
    note = serializers.CharField(source="example.note")
    hit = HitSerializer(allow_null=True, help_text="Null if finished work no longer has it.")


class LabelGuideSerializer(Serializer):
    entries = serializers.DictField(
        child=serializers.CharField(), help_text="By label, its section of the guideline."
    )
    examples = ExampleSerializer(many=True)


class ChosenCaseSerializer(Serializer):
    revision = _id()
    place = PlaceField()
    unit = serializers.IntegerField(min_value=0, default=0, help_text="As the hit has it.")


class NewSweepSerializer(Serializer):
    cases = serializers.ListField(child=ChosenCaseSerializer(), min_length=1, max_length=MAX_CASES)
    label = serializers.CharField()  # type: ignore[assignment]
    keep_nuclearity = serializers.BooleanField(default=False, help_text="Where it is allowed.")


class LeftItemSerializer(Serializer):
    item = serializers.IntegerField(source="item.pk")
    title = serializers.CharField(source="item.title")
    reason = MessageSerializer()


class SweepOutcomeSerializer(Serializer):
    sweep = serializers.IntegerField(allow_null=True, help_text="Null if nothing changed.")
    changed = serializers.IntegerField()
    left = LeftItemSerializer(many=True)


class SweepSerializer(Serializer):
    id = serializers.IntegerField()
    author = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    created_at = serializers.DateTimeField()
    standing = serializers.IntegerField(help_text="Its cases that have not been undone.")
