from typing import Any

from django.db.models import BigIntegerField
from rest_framework import serializers

from annotate.config.api import MessageSerializer
from annotate.projects.scheme_serializers import SchemeField, SchemeSerializer
from inference.schemes.fields import MAX_LABELS, MAX_NAME


class SchemeEditSerializer(serializers.Serializer[Any]):
    base = serializers.CharField(help_text="The `digest` of the scheme that was edited.")
    scheme = SchemeField(
        required=False, help_text="The whole new scheme. A label that it lacks is moved or retired."
    )
    moves = serializers.DictField(
        child=serializers.CharField(max_length=MAX_NAME),
        default=dict,
        help_text="By a label's name, its new name, or the label to merge it into.",
    )
    retire = serializers.ListField(
        child=serializers.CharField(),
        max_length=MAX_LABELS,
        default=list,
        help_text="Labels whose uses get the scheme's default. Only without `scheme`.",
    )
    undo = serializers.IntegerField(
        min_value=1,
        max_value=BigIntegerField.MAX_BIGINT,
        required=False,
        help_text="In place of the rest: the id of a change to undo, with all later ones.",
    )


class ConfirmedSchemeEditSerializer(SchemeEditSerializer):
    confirm = serializers.BooleanField(default=False, help_text="Needed if it alters any work.")


class SchemePreviewSerializer(serializers.Serializer[Any]):
    changes = MessageSerializer(many=True)
    carries = serializers.BooleanField(
        source="edit.carries", help_text="Work and predictions that use a label have to follow."
    )
    uses = serializers.DictField(
        source="impact.uses",
        child=serializers.IntegerField(),
        help_text="The nodes or heads that change, by their label until now.",
    )
    annotations = serializers.IntegerField(source="impact.annotations")
    items = serializers.IntegerField(source="impact.items")
    effects = MessageSerializer(many=True, help_text="Whatever else follows from it.")
    alters_work = serializers.BooleanField(
        source="impact.alters_work", help_text="So that it needs `confirm`."
    )


class PastSchemeEditSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    author = serializers.CharField(allow_null=True, help_text="Null for the command line.")
    created_at = serializers.DateTimeField()
    changes = MessageSerializer(many=True)


class WhichSchemeSerializer(serializers.Serializer[Any]):
    base = serializers.CharField(default="", help_text="The `digest` that the scheme had.")


class EarlierSchemeSerializer(serializers.Serializer[Any]):
    scheme = SchemeSerializer()
    is_exact = serializers.BooleanField(help_text="If not, it is the earliest that was kept.")
    names = serializers.DictField(
        child=serializers.CharField(), help_text="By a label's name then, its name now."
    )
    merged = serializers.DictField(
        child=serializers.CharField(), help_text="By a merged label's name, the one that took it."
    )
