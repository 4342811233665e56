from typing import Any

from django.db.models import Count
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers

from annotate.learning.models import Prediction
from annotate.projects.access import is_admin
from annotate.projects.kinds import KIND_NAMES, Json, get_kind
from annotate.projects.models import Item, ItemStatus, Project, Revision
from annotate.projects.selectors import STATUS

SPLIT_HELP = "Cut judgments' sentences into units. If off, each is one unit."


def schema_of(part: str) -> PolymorphicProxySerializer:
    """Describes JSON whose shape depends on the project's kind."""
    shapes: list[Any] = list(filter(None, (get_kind(k).schemas.get(part) for k in KIND_NAMES)))
    return PolymorphicProxySerializer(part.title(), shapes, resource_type_field_name=None)


def kind_field(part: str, **options: Any) -> Any:
    # A serializer copies its fields, which keeps a class's schema but not an instance's.
    @extend_schema_field(schema_of(part))
    class KindField(serializers.JSONField):
        pass

    return KindField(**options)


class CountsSerializer(serializers.Serializer[Any]):
    new = serializers.IntegerField()
    predicted = serializers.IntegerField()
    started = serializers.IntegerField()
    finished = serializers.IntegerField()


class NewProjectSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    kind = serializers.ChoiceField(KIND_NAMES, default=KIND_NAMES[0])
    split_units = serializers.BooleanField(default=True, help_text=SPLIT_HELP)


class ProjectSerializer(serializers.ModelSerializer[Project]):
    kind = serializers.ChoiceField(KIND_NAMES)
    split_units = serializers.BooleanField(help_text=SPLIT_HELP)
    is_admin = serializers.SerializerMethodField()
    counts = serializers.SerializerMethodField()

    class Meta:
        model = Project
        fields = ("id", "name", "kind", "split_units", "is_admin", "counts", "created_at")

    def get_is_admin(self, project: Project) -> bool:
        return is_admin(self.context["request"].user, project)

    @extend_schema_field(CountsSerializer)
    def get_counts(self, project: Project) -> dict[str, int]:
        counted = project.items.annotate(status=STATUS).values_list("status").annotate(Count("pk"))
        return dict.fromkeys(ItemStatus.values, 0) | dict(counted)


class ProjectSettingsSerializer(serializers.Serializer[Any]):
    split_units = serializers.BooleanField(help_text=SPLIT_HELP)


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
    kind = serializers.ChoiceField(KIND_NAMES, source="item.project.kind")
    split_units = serializers.BooleanField(source="item.project.split_units")
    source = serializers.CharField(source="item.source")  # type: ignore[assignment]
    title = serializers.CharField(source="item.title")
    content = serializers.SerializerMethodField()
    edition = serializers.IntegerField(source="item.edition", help_text="Of the content.")
    metadata = serializers.DictField(source="item.metadata", help_text="The file's other columns.")
    can_edit_content = serializers.SerializerMethodField()
    prediction = PredictionSerializer(allow_null=True)
    labels = kind_field("labels")
    suggestions = kind_field("suggestions", allow_null=True)
    revision = serializers.IntegerField(help_text="The `base` of the next save.")
    submitted_revision = serializers.IntegerField(allow_null=True)
    imported = serializers.BooleanField(help_text="The labels are those imported as finished.")
    next_item = serializers.IntegerField(allow_null=True, help_text="The next unfinished item.")

    def get_can_edit_content(self, work: Any) -> bool:
        return not work.is_started and is_admin(self.context["request"].user, work.item.project)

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
    edition = serializers.IntegerField(required=False, help_text="The content that they saw.")


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    suggestions = serializers.SerializerMethodField(allow_null=True)

    class Meta:
        model = Revision
        fields = ("number", "submitted", "created_at", "suggestions")

    @extend_schema_field(schema_of("suggestions"))
    def get_suggestions(self, revision: Revision) -> Json | None:
        item = revision.annotation.item
        return item.project.rules.suggest(item.content, revision.labels)


class ExportSerializer(serializers.Serializer[Any]):
    format = serializers.CharField(
        help_text="mcdtb or jsonl for articles; jsonl or bio for judgments"
    )
