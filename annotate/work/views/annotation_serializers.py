from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotate.config.api import localise
from annotate.corpus.editions import content_at
from annotate.corpus.models import ItemStatus, Prediction
from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.fields import kind_field, option_fields, schema_of
from annotate.projects.kinds import kind_names
from annotate.work.admission import Lock
from annotate.work.comments import MAX_NOTE_LENGTH
from annotate.work.models import Revision

MAX_SECONDS = 10**7
PROTECTED = tr("Protected labels")


class PredictionSerializer(serializers.ModelSerializer[Prediction]):
    model_version = serializers.IntegerField(source="model_version.number")
    source = serializers.CharField(  # type: ignore[assignment]
        source="model_version.source", help_text="The other system that made it, if one did."
    )
    opinions = serializers.SerializerMethodField(help_text="The sources that are weighed in it.")
    result = serializers.SerializerMethodField()

    class Meta:
        model = Prediction
        fields = ("id", "model_version", "source", "opinions", "result")

    def get_opinions(self, prediction: Prediction) -> list[str]:
        sources = prediction.weighings.order_by("pk").values_list("opinion__model_version__source")
        return [name for [name] in sources] if prediction.base_id else []

    @extend_schema_field(schema_of("result"))
    def get_result(self, prediction: Prediction) -> Json:
        return prediction.result_in(self.parent.instance.item.project)  # type: ignore[union-attr]


class CommentSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_NOTE_LENGTH)


class ItemNoteSerializer(CommentSerializer):
    id = serializers.IntegerField()
    author = serializers.CharField()
    recipient = serializers.CharField(allow_null=True, help_text="Null for a flag.")
    is_open = serializers.BooleanField()
    created_at = serializers.DateTimeField()


class AnswerSerializer(serializers.Serializer[Any]):
    user = serializers.IntegerField(
        source="author.pk", allow_null=True, help_text="Null for the protected labels."
    )
    username = serializers.SerializerMethodField()
    labels = kind_field("labels")
    is_proposal = serializers.BooleanField()
    is_independent = serializers.BooleanField(help_text="Made knowing nobody else's work.")

    def get_username(self, answer: Any) -> str:
        return str(answer.author or localise(PROTECTED))


class WorkSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="item.pk")
    project = serializers.IntegerField(source="item.project_id")
    kind = serializers.ChoiceField(kind_names(), source="item.project.kind")
    source = serializers.CharField(source="item.source")  # type: ignore[assignment]
    title = serializers.CharField(source="item.title")
    size = serializers.IntegerField(source="item.size", help_text="In paragraphs or sentences.")
    content = serializers.SerializerMethodField()
    edition = serializers.IntegerField(source="item.edition", help_text="Of the content.")
    scheme_version = serializers.IntegerField(
        source="item.project.scheme_version", help_text="That the labels are in."
    )
    scheme_digest = serializers.CharField(
        source="item.project.scheme_digest", help_text="It changes with any edit of the scheme."
    )
    metadata = serializers.DictField(source="item.metadata", help_text="The file's other columns.")
    can_edit_content = serializers.BooleanField()
    status = serializers.ChoiceField(ItemStatus.choices)
    can_review = serializers.BooleanField()
    is_blind = serializers.BooleanField(help_text="No prediction is shown.")
    is_protected = serializers.BooleanField(help_text="What an annotator submits is a proposal.")
    is_practice = serializers.BooleanField(help_text="It is scored, and is no part of the corpus.")
    has_model = serializers.BooleanField(help_text="Without one, no prediction is to come.")
    lock = serializers.ChoiceField(
        get_args(Lock), allow_null=True, help_text="Why they cannot submit."
    )
    recheck = serializers.SerializerMethodField(help_text="What a change of the text touched.")
    prediction = PredictionSerializer(allow_null=True)
    labels = kind_field("labels")
    suggestions = kind_field("suggestions", allow_null=True)
    revision = serializers.IntegerField(help_text="The `base` of the next save.")
    submitted_revision = serializers.IntegerField(source="submitted.number", allow_null=True)
    submitted_labels = kind_field("labels", source="submitted.labels", allow_null=True)
    seconds = serializers.IntegerField(help_text="The person's active time so far.")
    imported = serializers.BooleanField(help_text="The labels are those imported as finished.")
    next_item = serializers.IntegerField(allow_null=True, help_text="What `next` would give now.")
    notes = ItemNoteSerializer(many=True)
    answers = AnswerSerializer(many=True, help_text="Only in a review.")
    basis = serializers.CharField(allow_null=True, help_text="In a review: what is decided on.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | option_fields("item.project.option_values")

    def get_recheck(self, work: Any) -> str | None:
        return localise(work.recheck) if work.recheck else None

    @extend_schema_field(schema_of("content"))
    def get_content(self, work: Any) -> Any:
        return work.item.content


class OpenSerializer(serializers.Serializer[Any]):
    peek = serializers.BooleanField(default=False, help_text="Take no slot.")


class DraftSerializer(serializers.Serializer[Any]):
    base = serializers.IntegerField(min_value=0, help_text="The revision that this builds on.")
    request_id = serializers.CharField(max_length=64, help_text="Repeat it when retrying.")
    labels = kind_field("labels")
    submit = serializers.BooleanField(default=False)
    seconds = serializers.IntegerField(
        min_value=0, max_value=MAX_SECONDS, default=0, help_text="Active time on it in all."
    )
    edition = serializers.IntegerField(required=False, help_text="The content that they saw.")
    scheme_version = serializers.IntegerField(
        min_value=0, required=False, help_text="That the labels are in, if not today's."
    )


class SaveSerializer(DraftSerializer):
    prediction = serializers.IntegerField(
        required=False, allow_null=True, help_text="The prediction that the person saw."
    )


class HandedInSerializer(serializers.ModelSerializer[Revision]):
    submitted = serializers.SerializerMethodField(help_text="As an answer, or as a proposal.")
    is_proposal = serializers.BooleanField()

    def get_submitted(self, revision: Revision) -> bool:
        return revision.submitted or revision.is_proposal


class RevisionSerializer(HandedInSerializer):
    suggestions = serializers.SerializerMethodField(allow_null=True)

    class Meta:
        model = Revision
        fields = ("number", "submitted", "is_proposal", "created_at", "suggestions")

    @extend_schema_field(schema_of("suggestions"))
    def get_suggestions(self, revision: Revision) -> Json | None:
        item = revision.annotation.item
        labels = revision.labels_in(item.project)
        return item.project.get_kind().suggest(content_at(item, revision.edition), labels)


class PastRevisionSerializer(HandedInSerializer):
    author = serializers.CharField(
        source="annotation.author", allow_null=True, help_text="Null for imported labels."
    )
    is_review = serializers.BooleanField(source="annotation.is_review")

    class Meta:
        model = Revision
        read_only_fields = ("edition", "is_carried", "created_at")
        fields = (
            "id",
            "number",
            "author",
            "is_review",
            "submitted",
            "is_proposal",
            *read_only_fields,
        )


class RevisionLabelsSerializer(serializers.Serializer[Any]):
    labels = kind_field("labels")
