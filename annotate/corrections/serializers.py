from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotate.config.api import MessageSerializer
from annotate.corpus.editions import text_rules
from annotate.corpus.pieces import all_pieces
from annotate.corpus.views.import_serializers import TallySerializer, WishesSerializer
from annotate.messages import tr
from annotate.projects.corrections import ACTIONS, MAX_STEPS
from annotate.projects.documents import Json
from annotate.projects.fields import kind_field
from annotate.work.item_serializers import SelectionSerializer
from inference.errors import WenmaiError

MAX_WORDS = 10_000
MAX_MASK = 200
MAX_NUMBER = 10**9
# The fields of each action. A rewrite has “field” or “number”.
SHAPES = {
    "rewrite": [{"number", "text"}, {"field", "text"}],
    "mask": [{"old", "new"}],
    "split": [{"number", "offset"}],
    "join": [{"number"}],
    "add": [{"start", "end"}],
    "drop": [{"start", "end"}],
}


def _number(help_text: str, *, required: bool = False) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, max_value=MAX_NUMBER, required=required, help_text=help_text
    )


def _words(limit: int, help_text: str, *, blank: bool = True) -> serializers.CharField:
    return serializers.CharField(
        max_length=limit,
        allow_blank=blank,
        trim_whitespace=False,
        required=False,
        help_text=help_text,
    )


class TextStepSerializer(serializers.Serializer[Any]):
    """It is about the text as the steps before it left it. Offsets are code points."""

    action = serializers.ChoiceField(ACTIONS)
    number = _number("rewrite, split, join: the paragraph or sentence, from 1.")
    field = serializers.CharField(
        required=False, max_length=20, help_text="rewrite: an article's “title” or “dateline”."
    )
    text = _words(MAX_WORDS, "rewrite: all of its new words.")
    old = _words(MAX_MASK, "mask: the words to replace everywhere.", blank=False)
    new = _words(MAX_MASK, "mask: what takes their place.")
    offset = _number("split: where the second half starts.")
    start = _number("add, drop: the passage, in the content's `text`.")
    end = _number("add, drop.")

    def validate(self, attrs: Json) -> Json:
        action = attrs["action"]
        if attrs.keys() - {"action"} not in SHAPES[action]:
            names = ", ".join(sorted(SHAPES[action][0]))
            raise WenmaiError(
                tr(
                    "A “{action}” step has exactly these fields: {names}.",
                    action=action,
                    names=names,
                )
            )
        return dict(attrs)


class TextChangeSerializer(serializers.Serializer[Any]):
    edition = _number("The edition that the steps are about.", required=True)
    steps = serializers.ListField(child=TextStepSerializer(), max_length=MAX_STEPS)


class ConfirmedTextChangeSerializer(TextChangeSerializer):
    returning = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        help_text="The ids of the preview's `returned`. If more would go back, this gets 409.",
    )


class AffectedWorkSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="annotation.pk")
    author = serializers.CharField(
        source="annotation.author", allow_null=True, help_text="Null for imported labels."
    )
    is_review = serializers.BooleanField(source="annotation.is_review")


class WholeTextSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    passages = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="Each segment's start and end.",
    )


class WordingSerializer(serializers.Serializer[Any]):
    """A text as steps name its parts."""

    headings = serializers.DictField(child=serializers.CharField(), help_text="By field.")
    segments = serializers.ListField(child=serializers.CharField())
    whole = WholeTextSerializer(allow_null=True, help_text="What the segments were chosen from.")


class ItemTextSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="item.pk")
    project = serializers.IntegerField(source="item.project_id")
    title = serializers.CharField(source="item.title")
    edition = serializers.IntegerField(source="item.edition")
    segment_name = serializers.CharField(help_text="“paragraph” or “sentence”.")
    actions = serializers.ListField(child=serializers.CharField(), help_text="Open to this person.")
    wording = WordingSerializer()
    other_parts = serializers.SerializerMethodField(help_text="Of a long text, which masks reach.")

    def get_other_parts(self, text: Json) -> int:
        return all_pieces(text["item"]).count() - 1


class TextPreviewSerializer(serializers.Serializer[Any]):
    wording = serializers.SerializerMethodField(help_text="After the steps.")
    descriptions = MessageSerializer(
        many=True, source="edition.change.descriptions", help_text="One for each step."
    )
    is_change = serializers.BooleanField(help_text="False if all stays as it is.")
    carried = serializers.SerializerMethodField(help_text="How many annotations are carried over.")
    returned = AffectedWorkSerializer(many=True, help_text="Submissions that go back for a look.")
    restored = AffectedWorkSerializer(many=True, help_text="Those that are finished again.")
    losing = serializers.SerializerMethodField(
        help_text="How many other people lose labels with a dropped passage. They get a note."
    )
    other_parts = serializers.IntegerField(help_text="Of a long text, that change with it.")
    drops_original = serializers.BooleanField(
        source="edition.drops_original", help_text="Exports no longer build on the imported file."
    )

    @extend_schema_field(WordingSerializer)
    def get_wording(self, plan: Any) -> Json:
        wording = text_rules(plan.edition.item).wording(plan.edition.change.content)
        return WordingSerializer(wording).data

    def get_carried(self, plan: Any) -> int:
        return len(plan.effects)

    def get_losing(self, plan: Any) -> int:
        return len(plan.losing)


class EditionSerializer(serializers.Serializer[Any]):
    edition = serializers.IntegerField(min_value=0, max_value=MAX_NUMBER)


class EarlierLabelsSerializer(EditionSerializer):
    labels = kind_field("labels")
    scheme_version = serializers.IntegerField(
        min_value=0, required=False, help_text="That the labels are in, if not today's."
    )


class CarriedLabelsSerializer(serializers.Serializer[Any]):
    labels = kind_field("labels", help_text="For today's text.")
    touched = serializers.BooleanField(help_text="A change left something in them to look at.")
    content = kind_field("content", help_text="The text that they were about.")


class RevisionTextSerializer(EarlierLabelsSerializer):
    content = kind_field("content", allow_null=True, help_text="The text that it is about.")
    carried = CarriedLabelsSerializer(allow_null=True)
    refusal = serializers.CharField(allow_null=True, help_text="Why it cannot be carried over.")
    is_closed = serializers.BooleanField(
        help_text="Its own edition is closed to this person, so all this is about today's."
    )


class PseudonymiseSerializer(SelectionSerializer):
    pseudonyms = WishesSerializer(required=False)


class PseudonymsPreviewSerializer(serializers.Serializer[Any]):
    texts = serializers.IntegerField(help_text="How many are selected. A long one counts once.")
    read = serializers.IntegerField(help_text="How many of them were read for this.")
    replaced = TallySerializer(many=True)
