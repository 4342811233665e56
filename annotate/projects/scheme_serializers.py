"""Schemes, as the API gives and takes them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotate.config.api import MessageSerializer
from annotate.projects.documents import Json
from annotate.projects.kinds import kind_names
from annotate.projects.models import Project


class CategorySerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    names = MessageSerializer()
    colour = serializers.CharField()


class HeadFormSerializer(serializers.Serializer[Any]):
    test = serializers.ChoiceField(["repeats", "contains", "ends_with"])
    characters = serializers.CharField()


class SchemeLabelSerializer(CategorySerializer):
    category = serializers.CharField(allow_null=True)
    definitions = MessageSerializer()
    examples = MessageSerializer()
    key = serializers.CharField(allow_null=True, help_text="That chooses it in the editor.")
    centers = serializers.ListField(child=serializers.IntegerField(), help_text="Those allowed.")
    center = serializers.IntegerField(allow_null=True, help_text="The usual one.")
    is_nary = serializers.BooleanField(help_text="May have more than two children.")
    in_abstract = serializers.BooleanField(help_text="Its satellite counts in the abstract.")
    form = HeadFormSerializer(allow_null=True, help_text="By which a head is given this label.")


class SchemeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    categories = CategorySerializer(many=True)
    labels = SchemeLabelSerializer(many=True)
    roles = SchemeLabelSerializer(many=True, required=False, help_text="Of a head's arguments.")
    events = SchemeLabelSerializer(many=True, required=False, help_text="A head's event types.")
    default = serializers.CharField(help_text="The label of a new node or head.")
    default_list = serializers.CharField(allow_null=True, help_text="The label of a new list.")
    former = serializers.DictField(
        child=serializers.CharField(),
        required=False,
        help_text="Each name that was renamed or merged away, and the label that it became.",
    )


class ProjectSchemeSerializer(SchemeSerializer):
    digest = serializers.CharField(help_text="The `base` of an edit.")
    reserved_keys = serializers.CharField(help_text="Those that no label can have.")


@extend_schema_field({"type": "object", "additionalProperties": True})
class SchemeField(serializers.JSONField):
    """`Scheme.from_dict` checks it."""


@extend_schema_field(
    {"oneOf": [{"type": "string"}, {"type": "object", "additionalProperties": True}]}
)
class SchemeOrNameField(serializers.JSONField):
    pass


class SchemeKindSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(kind_names(), default=kind_names()[0])


class SchemeFileSerializer(SchemeKindSerializer):
    file = serializers.FileField()


def describe_scheme(project: Project) -> Json:
    kind = project.get_kind()
    for_editing = {"digest": project.scheme_digest, "reserved_keys": kind.reserved_keys}
    return kind.scheme.to_dict() | for_editing
