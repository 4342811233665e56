from typing import Any, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotate.reports.statements import EARLIEST, LATEST, Activity, Statement
from annotate.work.item_serializers import id_field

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


class ZoneSerializer(Serializer):
    zone = serializers.CharField(default="UTC", help_text="Where days begin, as Asia/Shanghai.")

    def validate_zone(self, name: str) -> ZoneInfo:
        try:
            return ZoneInfo(name)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            self.fields["zone"].fail("invalid")


class DashboardQuerySerializer(GroupSerializer, ZoneSerializer):
    pass


class StatementQuerySerializer(ZoneSerializer):
    first = serializers.DateField(default=EARLIEST, help_text="The first day that counts.")
    last = serializers.DateField(default=LATEST, help_text="The last day that counts.")
    person = id_field(required=False, help_text="A user's id. Only an admin may name another.")


class StatementLineSerializer(Serializer):
    item = serializers.IntegerField()
    title = serializers.CharField()
    size = serializers.IntegerField()
    activity = serializers.ChoiceField(get_args(Activity))
    submitted = serializers.DateField(allow_null=True, help_text="For the first time, if in range.")
    seconds = serializers.IntegerField()
    send_backs = serializers.IntegerField()


class StatementSerializer(Serializer):
    user = serializers.IntegerField(source="user.pk")
    username = serializers.CharField(source="user.username")
    texts = serializers.IntegerField(help_text="Submitted for the first time.")
    size = serializers.IntegerField(help_text="Of those texts, in paragraphs or sentences.")
    reviews = serializers.IntegerField(help_text="Texts that they approved for the first time.")
    seconds = serializers.IntegerField(help_text="Of activity, on all their work.")
    send_backs = serializers.IntegerField()
    lines = serializers.SerializerMethodField(help_text="Empty unless one person is asked for.")

    @extend_schema_field(StatementLineSerializer(many=True))
    def get_lines(self, statement: Statement) -> Any:
        lines = statement.lines if "person" in self.context else []
        return StatementLineSerializer(lines, many=True).data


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
