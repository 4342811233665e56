from typing import Any

from django.db.models import Count
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers

from annotate.learning.models import Prediction
from annotate.projects.access import is_admin
from annotate.projects.kinds import KIND_NAMES, Json, get_kind
from annotate.projects.models import Item, ItemStatus, Project, Revision
from annotate.projects.selectors import STATUS


def schema_of(part: str) -> PolymorphicProxySerializer:
    """Describes JSON whose shape depends on the project's kind."""
    shapes: list[Any] = [get_kind(name).schemas[part] for name in KIND_NAMES]
    return PolymorphicProxySerializer(part.title(), shapes, resource_type_field_name=None)


def kind_field(part: str) -> Any:
    # A serializer copies its fields, which keeps a class's schema but not an instance's.
    @extend_schema_field(schema_of(part))
    class KindField(serializers.JSONField):
        pass

    return KindField()


class CountsSerializer(serializers.Serializer[Any]):
    new = serializers.IntegerField()
    predicted = serializers.IntegerField()
    started = serializers.IntegerField()
    finished = serializers.IntegerField()


class ProjectSerializer(serializers.ModelSerializer[Project]):
    name = serializers.CharField()
    kind = serializers.ChoiceField(KIND_NAMES, default=KIND_NAMES[0])
    is_admin = serializers.SerializerMethodField()
    counts = serializers.SerializerMethodField()

    class Meta:
        model = Project
        fields = ("id", "name", "kind", "is_admin", "counts", "created_at")

    def get_is_admin(self, project: Project) -> bool:
        return is_admin(self.context["request"].user, project)

    @extend_schema_field(CountsSerializer)
    def get_counts(self, project: Project) -> dict[str, int]:
        counted = project.items.annotate(status=STATUS).values_list("status").annotate(Count("pk"))
        return dict.fromkeys(ItemStatus.values, 0) | dict(counted)


class ItemFilterSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(ItemStatus.choices, required=False)
    search = serializers.CharField(required=False, help_text="Part of a title or file name.")


class ItemRowSerializer(serializers.ModelSerializer[Item]):
    status = serializers.ChoiceField(ItemStatus.choices)
    model_version = serializers.IntegerField(allow_null=True)

    class Meta:
        model = Item
        fields = ("id", "source", "title", "size", "status", "model_version")


class PredictionSerializer(serializers.ModelSerializer[Prediction]):
    model_version = serializers.IntegerField(source="model_version.number")
    result = kind_field("result")

    class Meta:
        model = Prediction
        fields = ("id", "model_version", "result")


class WorkSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="item.pk")
    project = serializers.IntegerField(source="item.project_id")
    source = serializers.CharField(source="item.source")  # type: ignore[assignment]
    title = serializers.CharField(source="item.title")
    content = serializers.SerializerMethodField()
    prediction = PredictionSerializer(allow_null=True)
    labels = kind_field("labels")
    suggestions = kind_field("suggestions")
    revision = serializers.IntegerField(help_text="The `base` of the next save.")
    submitted_revision = serializers.IntegerField(allow_null=True)
    imported = serializers.BooleanField(help_text="The labels are those imported as finished.")
    next_item = serializers.IntegerField(allow_null=True, help_text="The next unfinished item.")

    @extend_schema_field(schema_of("content"))
    def get_content(self, work: Any) -> Any:
        return work.item.content


class SaveSerializer(serializers.Serializer[Any]):
    base = serializers.IntegerField(min_value=0, help_text="The revision that this builds on.")
    request_id = serializers.CharField(max_length=64, help_text="Repeat it when retrying.")
    labels = kind_field("labels")
    submit = serializers.BooleanField(default=False)
    prediction = serializers.IntegerField(
        required=False, allow_null=True, help_text="The prediction that the person saw."
    )


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    suggestions = serializers.SerializerMethodField()

    class Meta:
        model = Revision
        fields = ("number", "submitted", "created_at", "suggestions")

    @extend_schema_field(schema_of("suggestions"))
    def get_suggestions(self, revision: Revision) -> Json:
        item = revision.annotation.item
        return item.project.rules.suggest(item.content, revision.labels)


class ImportSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), allow_empty=False
    )
    gold = serializers.BooleanField(default=False, help_text="Take their labels as finished work.")


class ExportSerializer(serializers.Serializer[Any]):
    format = serializers.CharField(help_text="mcdtb or jsonl")
