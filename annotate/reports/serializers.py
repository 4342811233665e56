from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from rest_framework import serializers

Serializer = serializers.Serializer[Any]


class GroupSerializer(Serializer):
    by = serializers.CharField(
        default="", allow_blank=True, trim_whitespace=False, help_text="A metadata key."
    )
    value = serializers.CharField(
        required=False,
        allow_blank=True,
        trim_whitespace=False,
        help_text="Only the items with this value under `by`. Empty for those without one.",
    )


class ZoneSerializer(GroupSerializer):
    zone = serializers.CharField(default="UTC", help_text="Where days begin, as Asia/Shanghai.")

    def validate_zone(self, name: str) -> ZoneInfo:
        try:
            return ZoneInfo(name)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            self.fields["zone"].fail("invalid")


class CellSerializer(Serializer):
    first = serializers.CharField()
    second = serializers.CharField()
    count = serializers.IntegerField()


class AgreementSerializer(Serializer):
    items = serializers.IntegerField(help_text="Comparisons: three answers to an item give three.")
    scores = serializers.DictField(child=serializers.FloatField(), help_text="F, in percent.")
    kappas = serializers.DictField(child=serializers.FloatField(allow_null=True))
    confusion = serializers.DictField(child=CellSerializer(many=True))


class PairSerializer(Serializer):
    people = serializers.ListField(child=serializers.CharField())
    agreement = AgreementSerializer()


class GroupsSerializer(Serializer):
    shown = AgreementSerializer(help_text="Where the prediction was shown.")
    blind = AgreementSerializer()


class PairsLeftOutSerializer(Serializer):
    dependent = serializers.IntegerField(help_text="An answer was not independent.")
    waiting = serializers.IntegerField(help_text="The item waits for another answer.")
    withdrawn = serializers.IntegerField()


class BetweenPeopleSerializer(GroupsSerializer):
    left_out = PairsLeftOutSerializer(help_text="Pairs of answers that no figure holds.")
    overall = AgreementSerializer()
    pairs = PairSerializer(many=True)


class DaySerializer(Serializer):
    day = serializers.DateField()
    count = serializers.IntegerField(help_text="Answers first submitted on it.")


class BinSerializer(Serializer):
    value = serializers.IntegerField()
    count = serializers.IntegerField()


class PersonSerializer(Serializer):
    username = serializers.CharField()
    items = serializers.IntegerField()
    mean_seconds = serializers.FloatField(allow_null=True)
    mean_corrections = serializers.FloatField(allow_null=True)


class AcceptanceSerializer(Serializer):
    version = serializers.IntegerField()
    source = serializers.CharField(help_text="Another system's name.")  # type: ignore[assignment]
    items = serializers.IntegerField()
    unchanged = serializers.IntegerField()


class GroupFiguresSerializer(Serializer):
    value = serializers.CharField(help_text="Empty for the items without one.")
    items = serializers.IntegerField()
    finished = serializers.IntegerField()
    disputed = serializers.IntegerField()
    answers = serializers.IntegerField()
    mean_seconds = serializers.FloatField(allow_null=True)
    mean_corrections = serializers.FloatField(allow_null=True)
    agreement = AgreementSerializer()


class DashboardSerializer(Serializer):
    statuses = serializers.DictField(child=serializers.IntegerField(), help_text="Items by status.")
    groups = GroupFiguresSerializer(many=True, help_text="The commonest values under `by`.")
    has_more_groups = serializers.BooleanField()
    days = DaySerializer(many=True)
    people = PersonSerializer(many=True)
    minutes = BinSerializer(many=True, help_text="Answers by whole minutes of active time.")
    corrections = BinSerializer(many=True, help_text="Answers by nodes or heads changed.")
    sizes = BinSerializer(many=True, help_text="Items by paragraphs or sentences.")
    models = AcceptanceSerializer(many=True)
    labels = serializers.DictField(child=serializers.IntegerField(), help_text="In final work.")
    agreement = BetweenPeopleSerializer()
    with_model = GroupsSerializer()


class LabelUsesSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    count = serializers.IntegerField()


class CurvePointSerializer(serializers.Serializer[Any]):
    finished = serializers.IntegerField(help_text="Texts, up to the last of this point's.")
    corrections = serializers.FloatField(help_text="The mean of this point's texts.")


class VersionCurveSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    made_at = serializers.IntegerField(help_text="Texts that were finished when it was made.")
    texts = serializers.IntegerField(help_text="Finished from its predictions.")
    corrections = serializers.FloatField(allow_null=True, help_text="The mean of those texts.")
    points = CurvePointSerializer(many=True)


class LearningCurveSerializer(serializers.Serializer[Any]):
    finished = serializers.IntegerField()
    last_trained = serializers.IntegerField(allow_null=True, help_text="A version's number.")
    new = serializers.IntegerField(help_text="Finished texts that its run did not have.")
    changed = serializers.IntegerField(help_text="Those that it had, and that have changed since.")
    versions = VersionCurveSerializer(many=True)
