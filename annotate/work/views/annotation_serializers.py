from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotate.corpus.models import ItemStatus, Prediction
from annotate.projects.documents import Json
from annotate.projects.fields import kind_field, option_fields, schema_of
from annotate.projects.kinds import kind_names
from annotate.work.comments import MAX_NOTE_LENGTH
from annotate.work.models import Revision

MAX_SECONDS = 10**7


class PredictionSerializer(serializers.ModelSerializer[Prediction]):
    model_version = serializers.IntegerField(source="model_version.number")
    result = kind_field("result")

    class Meta:
        model = Prediction
        fields = ("id", "model_version", "result")


class CommentSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_NOTE_LENGTH)


class ItemNoteSerializer(CommentSerializer):
    id = serializers.IntegerField()
    author = serializers.CharField()
    recipient = serializers.CharField(allow_null=True, help_text="Null for a flag.")
    is_open = serializers.BooleanField()
    created_at = serializers.DateTimeField()


class AnswerSerializer(serializers.Serializer[Any]):
    user = serializers.IntegerField(source="author_id")
    username = serializers.CharField(source="author.username")
    labels = kind_field("labels", source="submission.labels")


class WorkSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="item.pk")
    project = serializers.IntegerField(source="item.project_id")
    kind = serializers.ChoiceField(kind_names(), source="item.project.kind")
    source = serializers.CharField(source="item.source")  # type: ignore[assignment]
    title = serializers.CharField(source="item.title")
    content = serializers.SerializerMethodField()
    edition = serializers.IntegerField(source="item.edition", help_text="Of the content.")
    metadata = serializers.DictField(source="item.metadata", help_text="The file's other columns.")
    can_edit_content = serializers.BooleanField()
    status = serializers.ChoiceField(ItemStatus.choices, source="item.status")
    can_review = serializers.BooleanField()
    is_blind = serializers.BooleanField(source="item.is_blind", help_text="No prediction is shown.")
    lock = serializers.ChoiceField(["reviewed", "taken"], allow_null=True)
    prediction = PredictionSerializer(allow_null=True)
    labels = kind_field("labels")
    suggestions = kind_field("suggestions", allow_null=True)
    revision = serializers.SerializerMethodField(help_text="The `base` of the next save.")
    submitted_revision = serializers.SerializerMethodField()
    seconds = serializers.SerializerMethodField(help_text="The person's active time so far.")
    imported = serializers.BooleanField(help_text="The labels are those imported as finished.")
    next_item = serializers.IntegerField(allow_null=True, help_text="What `next` would give now.")
    notes = ItemNoteSerializer(many=True)
    answers = AnswerSerializer(many=True, help_text="Only in a review.")
    basis = serializers.CharField(allow_null=True, help_text="In a review: what is decided on.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | option_fields("item.project.option_values")

    def get_revision(self, work: Any) -> int:
        return int(work.own.latest.number) if work.own else 0

    def get_submitted_revision(self, work: Any) -> int | None:
        return int(work.own.submission.number) if work.own and work.own.submission else None

    def get_seconds(self, work: Any) -> int:
        return int(work.own.seconds) if work.own else 0

    @extend_schema_field(schema_of("content"))
    def get_content(self, work: Any) -> Any:
        return work.item.content


class DraftSerializer(serializers.Serializer[Any]):
    base = serializers.IntegerField(min_value=0, help_text="The revision that this builds on.")
    request_id = serializers.CharField(max_length=64, help_text="Repeat it when retrying.")
    labels = kind_field("labels")
    submit = serializers.BooleanField(default=False)
    seconds = serializers.IntegerField(
        min_value=0, max_value=MAX_SECONDS, default=0, help_text="Active time on it in all."
    )


class SaveSerializer(DraftSerializer):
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


class PastRevisionSerializer(serializers.ModelSerializer[Revision]):
    author = serializers.CharField(
        source="annotation.author", allow_null=True, help_text="Null for imported labels."
    )
    is_review = serializers.BooleanField(source="annotation.is_review")

    class Meta:
        model = Revision
        fields = ("id", "number", "author", "is_review", "submitted", "created_at")


class RevisionLabelsSerializer(serializers.Serializer[Any]):
    labels = kind_field("labels")
