"""How items are listed, selected and changed, in the API and on the command line alike."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotate.config.api import Pages
from annotate.corpus.models import Item, ItemStatus
from annotate.jobs.serializers import JobSerializer
from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.models import MAX_ANNOTATORS
from annotate.work import bulk, item_list
from annotate.work.models import Assignment
from inference.errors import WenmaiError

MAX_ID, MAX_SIZE = 2**63 - 1, 2**31 - 1
MAX_TITLE, MAX_KEY, MAX_VALUE, MAX_KEYS = 500, 200, 10_000, 200


def id_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MAX_ID, **options)


class PartField(serializers.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(item_list.PARTS, **options)

    def to_internal_value(self, data: Any) -> str:
        return "" if (part := super().to_internal_value(data)) == item_list.NO_PART else part

    def to_representation(self, value: Any) -> str:
        return value or item_list.NO_PART


class MetadataChangesField(serializers.DictField):
    child = serializers.CharField(allow_null=True, allow_blank=True, max_length=MAX_VALUE)

    def to_internal_value(self, data: Any) -> Json:
        changes = super().to_internal_value(data)
        name = serializers.CharField(max_length=MAX_KEY, trim_whitespace=False)
        serializers.ListField(child=name, max_length=MAX_KEYS).run_validation(list(changes))
        return changes


class ItemFilterSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(ItemStatus.choices, required=False)
    search = serializers.CharField(required=False, help_text="Part of a title or file name.")
    person = id_field(required=False, help_text="Who has or has submitted it.")
    mark = serializers.ChoiceField(item_list.MARKS, required=False)
    part = serializers.ChoiceField(item_list.PARTS, required=False)
    key = serializers.CharField(
        required=False, trim_whitespace=False, help_text="A key that its metadata has."
    )
    value = serializers.CharField(
        required=False, allow_blank=True, trim_whitespace=False, help_text="Of that key, as text."
    )
    batch = id_field(required=False, help_text="The import that brought it.")
    min_size = serializers.IntegerField(
        min_value=0, max_value=MAX_SIZE, required=False, help_text="In paragraphs or sentences."
    )
    max_size = serializers.IntegerField(min_value=0, max_value=MAX_SIZE, required=False)
    min_confidence = serializers.FloatField(
        min_value=0, max_value=1, required=False, help_text="A text without one does not match."
    )
    max_confidence = serializers.FloatField(min_value=0, max_value=1, required=False)
    without = serializers.ListField(
        child=id_field(),
        max_length=Pages.max_page_size,
        required=False,
        help_text="Not these items.",
    )
    withdrawn = serializers.BooleanField(
        required=False, help_text="The withdrawn items, in place of those in the corpus."
    )

    def validate(self, attrs: Json) -> Json:
        if "value" in attrs and "key" not in attrs:  # or it would select everything
            raise WenmaiError(tr("Name the key of that value."))
        return attrs


class ItemQuerySerializer(ItemFilterSerializer):
    sort = serializers.ChoiceField(
        item_list.SORTS, required=False, help_text="With “-”, the highest first. Else as imported."
    )


class HolderSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="user.username")
    state = serializers.ChoiceField(Assignment.State.choices)


class ItemRowSerializer(serializers.ModelSerializer[Item]):
    status = serializers.ChoiceField(ItemStatus.choices, source="shown_status")
    is_blind = serializers.BooleanField(source="shown_blind")
    is_protected = serializers.BooleanField(source="shown_protected")
    part = PartField()
    metadata = serializers.DictField()
    model_version = serializers.IntegerField(allow_null=True)
    confidence = serializers.FloatField(
        source="shown_confidence",
        allow_null=True,
        help_text="The prediction's mean. Null for a blind text, and for annotators.",
    )
    is_flagged = serializers.BooleanField()
    is_returned = serializers.BooleanField(help_text="Work on it was sent back.")
    is_proposed = serializers.BooleanField(help_text="A change of it waits for a reviewer.")
    is_piece = serializers.SerializerMethodField(help_text="Of a long text.")
    holders = serializers.SerializerMethodField()

    class Meta:
        model = Item
        read_only_fields = (
            *("source", "title", "size", "status", "slots"),
            *("is_blind", "is_protected", "is_withdrawn"),
        )
        fields = (
            *("id", *read_only_fields, "part", "metadata", "is_piece", "confidence"),
            *("model_version", "is_flagged", "is_returned", "is_proposed", "holders"),
        )

    @extend_schema_field(HolderSerializer(many=True))
    def get_holders(self, row: Any) -> Any:
        holders = row.holders
        if row.check_slot not in (None, Assignment.State.SKIPPED):
            holders = [{"user": self.context["user"], "state": row.check_slot}]
        return HolderSerializer(holders, many=True).data

    def get_is_piece(self, item: Item) -> bool:
        return item.first_piece is not None


class ItemDetailsSerializer(serializers.Serializer[Any]):
    title = serializers.CharField(
        max_length=MAX_TITLE, required=False, help_text="As lists show it. The text stays as it is."
    )
    part = PartField(required=False)
    metadata = MetadataChangesField(
        required=False, help_text="Null removes a key. Keys that are not named stay."
    )


class SelectionSerializer(serializers.Serializer[Any]):
    filter = ItemFilterSerializer(help_text="Empty for every item in the corpus.")
    items = serializers.ListField(
        child=id_field(),
        max_length=Pages.max_page_size,
        required=False,
        help_text="Only these, of those that match.",
    )


class BulkSerializer(SelectionSerializer):
    action = serializers.ChoiceField(bulk.ACTIONS)
    person = id_field(required=False, help_text="Whom to assign the items to.")
    slots = serializers.IntegerField(
        min_value=1, max_value=MAX_ANNOTATORS, required=False, help_text="How many annotate each."
    )
    part = PartField(required=False)
    metadata = MetadataChangesField(required=False, help_text="Null removes a key.")
    background = serializers.BooleanField(
        required=False, help_text="Leave a large selection to a job, and answer at once."
    )

    def validate(self, attrs: Json) -> Json:
        action = attrs["action"]
        if action in ("slots", "part", "metadata") and action not in attrs:
            raise serializers.ValidationError({action: self.error_messages["required"]})
        if action == "restore":
            attrs["filter"]["withdrawn"] = True
        given = {n: attrs[n] for n in ("person", "slots", "part", "metadata") if n in attrs}
        return attrs | {"action": bulk.Action(action, **given)}


class BulkOutcomeSerializer(serializers.Serializer[Any]):
    changed = serializers.IntegerField()
    matched = serializers.IntegerField()
    pieces = serializers.IntegerField(
        required=False, help_text="Of those, any that only came with another piece of their text."
    )
    job = JobSerializer(required=False, help_text="With status 202. Its report counts `changed`.")
