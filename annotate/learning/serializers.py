from typing import Any, get_args

from rest_framework import serializers

from annotate.learning.comparison import Verdict
from annotate.learning.models import ModelVersion
from annotate.learning.retraining import RECIPES

MAX_EPOCHS = 200


class TrainingSerializer(serializers.Serializer[Any]):
    recipe = serializers.ChoiceField(RECIPES, required=False, help_text="The active version's.")
    seed = serializers.IntegerField(min_value=0, max_value=2**31 - 1, required=False)
    epochs = serializers.IntegerField(min_value=1, max_value=MAX_EPOCHS, required=False)
    encoder = serializers.CharField(
        max_length=500,
        required=False,
        help_text="A Hugging Face name or the worker's folder, to train from nothing on. "
        "For superusers only.",
    )


class MeasureSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    active = serializers.FloatField()
    candidate = serializers.FloatField()
    interval = serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text="95%, of the difference."
    )


def _labels() -> serializers.DictField:
    return serializers.DictField(child=serializers.CharField(), allow_null=True)


class ChangeSerializer(serializers.Serializer[Any]):
    """A node or head that the two versions differ on. Null where an answer lacks it."""

    place = serializers.CharField()
    right, active, candidate = _labels(), _labels(), _labels()


class ChangedItemSerializer(serializers.Serializer[Any]):
    item = serializers.IntegerField()
    title = serializers.CharField()
    gain = serializers.IntegerField(help_text="How many fewer nodes or heads are wrong.")
    changes = ChangeSerializer(many=True)


class ComparisonSerializer(serializers.Serializer[Any]):
    against = serializers.IntegerField(help_text="The number of the version that was active.")
    documents = serializers.IntegerField(help_text="Held out, and scored.")
    needed = serializers.IntegerField(help_text="Documents, for a verdict.")
    seen = serializers.IntegerField(help_text="Items left out, since a model was trained on them.")
    measures = MeasureSerializer(many=True)
    verdict = serializers.ChoiceField(get_args(Verdict))
    examples = ChangedItemSerializer(many=True)


class ModelVersionSerializer(serializers.ModelSerializer[ModelVersion]):
    parent_number = serializers.IntegerField(source="parent.number", allow_null=True)
    recipe = serializers.ChoiceField(RECIPES)
    seed = serializers.IntegerField(source="settings.seed", allow_null=True)
    encoder = serializers.CharField(source="settings.encoder", allow_null=True)
    trained_on = serializers.SerializerMethodField()
    comparison = ComparisonSerializer(allow_null=True)

    class Meta:
        model = ModelVersion
        read_only_fields = ("number", "is_active", "job", "created_at")
        fields = (
            *("id", *read_only_fields, "parent_number"),
            *("recipe", "seed", "encoder", "trained_on", "comparison"),
        )

    def get_trained_on(self, version: ModelVersion) -> int:
        return len(version.revisions)


class ModelRecordSerializer(ModelVersionSerializer):
    settings = serializers.DictField()
    revisions = serializers.ListField(child=serializers.IntegerField(), help_text="Trained on.")
    held_out = serializers.ListField(child=serializers.IntegerField(), help_text="Revisions.")

    class Meta(ModelVersionSerializer.Meta):
        fields = (*ModelVersionSerializer.Meta.fields, "settings", "revisions", "held_out")  # type: ignore[assignment]
