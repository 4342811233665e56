from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotate.config.api import MessageSerializer
from annotate.formats.options import TAKES
from annotate.learning.comparison import Verdict
from annotate.learning.labelling import MAX_CHARACTERS, MAX_TEXTS
from annotate.learning.models import ORIGINS, ModelVersion
from annotate.projects.kinds import kind_names
from annotate.projects.rules import RECIPES
from inference import ALL_LAYERS

MAX_EPOCHS, MAX_LAYERS = 200, 100


class TrainingSerializer(serializers.Serializer[Any]):
    recipe = serializers.ChoiceField(RECIPES, required=False, help_text="The active version's.")
    opinions = serializers.BooleanField(
        required=False, help_text="First learn from opinions on texts that nobody has annotated."
    )
    seed = serializers.IntegerField(min_value=0, max_value=2**31 - 1, required=False)
    epochs = serializers.IntegerField(min_value=1, max_value=MAX_EPOCHS, required=False)
    tuned_layers = serializers.IntegerField(
        min_value=ALL_LAYERS,
        max_value=MAX_LAYERS,
        required=False,
        help_text="For `paper`: how many of the encoder's top layers are tuned; -1 is all.",
    )
    encoder = serializers.CharField(
        max_length=500,
        required=False,
        help_text="A Hugging Face name or the worker's folder, to train from nothing on. "
        "For superusers only.",
    )


class ScopeQuerySerializer(serializers.Serializer[Any]):
    recipe = serializers.ChoiceField(RECIPES, required=False, help_text="The active version's.")


class TrainingScopeSerializer(serializers.Serializer[Any]):
    train = serializers.IntegerField()
    dev = serializers.IntegerField()
    test = serializers.IntegerField()
    none = serializers.IntegerField()
    taught = serializers.IntegerField(help_text="Items that it would learn from.")
    part = serializers.CharField(help_text="That it would be judged on, as in a comparison.")
    documents = serializers.IntegerField(help_text="That it would be judged on.")
    needed = serializers.IntegerField(help_text="Documents, for a verdict.")
    seen = serializers.IntegerField(help_text="Items left out, since a model was trained on them.")


class ModelUploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="A zip of a model folder.")


class StarterSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(kind_names())
    name = serializers.CharField()
    title = MessageSerializer()
    options = serializers.DictField(help_text="That a project with it begins with.")


class OfferSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(allow_blank=True, help_text="Blank for the usual starter.")
    title = MessageSerializer(read_only=True)
    is_newer = serializers.BooleanField(
        read_only=True, help_text="The active version is of an earlier design than this one."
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


class PartScoresSerializer(serializers.Serializer[Any]):
    documents = serializers.IntegerField(help_text="Held out, and scored.")
    seen = serializers.IntegerField(help_text="Items left out, since a model was trained on them.")
    measures = MeasureSerializer(many=True)


class ComparisonSerializer(PartScoresSerializer):
    against = serializers.IntegerField(help_text="The number of the version that was active.")
    part = serializers.CharField(default="", help_text="dev or test; blank if any were dealt out.")
    test = PartScoresSerializer(allow_null=True, help_text="Beside dev. It decides nothing.")
    needed = serializers.IntegerField(help_text="Documents, for a verdict.")
    verdict = serializers.ChoiceField(get_args(Verdict))
    examples = ChangedItemSerializer(many=True)


class ModelVersionSerializer(serializers.ModelSerializer[ModelVersion]):
    # Its context holds a `Lineage` of the items in dev and test.
    origin = serializers.ChoiceField(ORIGINS)
    is_deleted = serializers.BooleanField()
    parent_number = serializers.IntegerField(source="parent.number", allow_null=True)
    recipe = serializers.SerializerMethodField()
    epochs = serializers.SerializerMethodField()
    tuned_layers = serializers.IntegerField(source="settings.tuned_layers", allow_null=True)
    seed = serializers.IntegerField(source="settings.seed", allow_null=True)
    encoder = serializers.CharField(source="settings.encoder", allow_null=True)
    trained_on = serializers.SerializerMethodField()
    opinions_learned = serializers.SerializerMethodField()
    trained_on_reserved = serializers.SerializerMethodField(
        help_text="Items now in dev or test that it, or a version that it began as, learned from."
    )
    comparison = ComparisonSerializer(allow_null=True)

    class Meta:
        model = ModelVersion
        read_only_fields = ("number", "is_active", "job", "source", "starter", "created_at")
        fields = (
            *("id", *read_only_fields, "origin", "is_deleted", "parent_number"),
            *("recipe", "epochs", "tuned_layers", "seed", "encoder"),
            *("trained_on", "opinions_learned", "trained_on_reserved", "comparison"),
        )

    def get_trained_on(self, version: ModelVersion) -> int:
        return len(version.revisions)

    def get_opinions_learned(self, version: ModelVersion) -> int:
        return len(version.opinions_learned)

    def get_trained_on_reserved(self, version: ModelVersion) -> int:
        return len(self.context["lineage"].items_learned(version))

    @extend_schema_field(serializers.ChoiceField(RECIPES, allow_null=True))
    def get_recipe(self, version: ModelVersion) -> str | None:
        return version.recipe or None

    def get_epochs(self, version: ModelVersion) -> int | None:
        """As its job counted them. The settings of an early release say what was asked for."""
        return (len(version.job.losses) if version.job else 0) or None


class ModelRecordSerializer(ModelVersionSerializer):
    settings = serializers.DictField()
    revisions = serializers.ListField(child=serializers.IntegerField(), help_text="Trained on.")
    held_out = serializers.ListField(child=serializers.IntegerField(), help_text="Revisions.")

    class Meta(ModelVersionSerializer.Meta):
        fields = (*ModelVersionSerializer.Meta.fields, "settings", "revisions", "held_out")  # type: ignore[assignment]


class WhichModelSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(
        min_value=1, max_value=2**31 - 1, required=False, help_text="By default, the active one."
    )


class SchemeKnowledgeSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(allow_null=True, help_text="Null if there is no such model.")
    unlearned = serializers.ListField(
        child=serializers.CharField(), help_text="The scheme's labels that it never proposes."
    )
    foreign = serializers.ListField(
        child=serializers.CharField(), help_text="Its own labels, which the scheme lacks."
    )


class LabellingSerializer(serializers.Serializer[Any]):
    texts = serializers.ListField(
        child=serializers.CharField(trim_whitespace=False),
        min_length=1,
        max_length=MAX_TEXTS,
        help_text=f"Articles or judgments, of at most {MAX_CHARACTERS:,} characters in all.",
    )
    take = serializers.ChoiceField(
        TAKES, default="facts-or-whole", help_text="Which of a judgment's text is labelled."
    )
    first_line_is_title = serializers.BooleanField(
        allow_null=True, default=None, help_text="Of an article. By default, if it looks like one."
    )


class LabelledSerializer(serializers.Serializer[Any]):
    results = serializers.ListField(
        child=serializers.DictField(),
        help_text="One for each text: a line of `wenmai parse`, or `sentences` of `wenmai heads`.",
    )
