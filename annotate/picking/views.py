from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, validated
from annotate.picking.pool import DEFAULT_WAY, WAYS, pick
from annotate.picking.sharing import share_out
from annotate.projects.access import ADMIN, get_project
from annotate.work.item_serializers import ItemFilterSerializer, id_field

MAX_PICKS = MAX_PEOPLE = 1000
REASONS = (*WAYS, "blind")


class PickingSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField(min_value=1, max_value=MAX_PICKS)
    way = serializers.ChoiceField(WAYS, default=DEFAULT_WAY)
    filter = ItemFilterSerializer(required=False, help_text="Only among those that match.")


class PickReasonSerializer(serializers.Serializer[Any]):
    way = serializers.ChoiceField(REASONS, help_text="A `blind` text was drawn at random.")
    confidence = serializers.FloatField(required=False, help_text="Doubt: the prediction's mean.")
    disputed = serializers.IntegerField(required=False, help_text="Where the sources differ.")
    decisions = serializers.IntegerField(required=False, help_text="Of so many nodes or units.")
    label = serializers.CharField(required=False, help_text="Rare: a label that it may have.")  # type: ignore[assignment]
    chance = serializers.FloatField(required=False, help_text="Of it, at its likeliest place.")
    used = serializers.IntegerField(required=False, help_text="How often finished work has it.")
    likeness = serializers.FloatField(
        required=False, help_text="Variety: from 0 to 1, to the likest text in hand or picked."
    )


class PickSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    title = serializers.CharField()
    size = serializers.IntegerField()
    reason = PickReasonSerializer()


class PickedSerializer(serializers.Serializer[Any]):
    picks = PickSerializer(many=True, help_text="The best first. Fewer if no more fit the way.")
    pool = serializers.IntegerField(help_text="Matching texts that nobody has begun or been given.")
    duplicates = serializers.IntegerField(help_text="Of those, near-duplicates of texts in hand.")
    unread = serializers.IntegerField(help_text="Of those, left out of a very large pool.")


class SharingSerializer(serializers.Serializer[Any]):
    items = serializers.ListField(child=id_field(), min_length=1, max_length=MAX_PICKS)
    people = serializers.ListField(child=id_field(), min_length=1, max_length=MAX_PEOPLE)


class PersonsShareSerializer(serializers.Serializer[Any]):
    person = serializers.IntegerField(source="person.pk")
    username = serializers.CharField(source="person.username")
    items = serializers.ListField(child=serializers.IntegerField())
    size = serializers.IntegerField(help_text="Their paragraphs or sentences.")


class Preview(APIView):
    @extend_schema(
        request=PickingSerializer, responses={200: PickedSerializer, 400: ErrorSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Pick the next texts to annotate, each with its reason. This changes nothing."""
        project = get_project(request, pk, needs=ADMIN)
        form = validated(PickingSerializer, request.data)
        picked = pick(project, form.get("filter", {}), form["way"], form["count"])
        found = project.items.filter(pk__in=list(picked.reasons)).values("id", "title", "size")
        rows = {row["id"]: row for row in found}
        picks = [{**rows[at], "reason": why} for at, why in picked.reasons.items() if at in rows]
        return Response(PickedSerializer(picked._asdict() | {"picks": picks}).data)


class Picks(APIView):
    @extend_schema(
        request=SharingSerializer,
        responses={200: PersonsShareSerializer(many=True), 400: ErrorSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Share texts out among people. One that has no free slot for them is passed over."""
        project = get_project(request, pk, needs=ADMIN)
        form = validated(SharingSerializer, request.data)
        shares = share_out(project, form["items"], form["people"], user_of(request))
        return Response(PersonsShareSerializer(shares, many=True).data)


urlpatterns = [
    path("projects/<int:pk>/picks/preview/", Preview.as_view()),
    path("projects/<int:pk>/picks/", Picks.as_view()),
]
