from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.accounts.models import User
from annotate.config.api import ErrorSerializer, Pages, validated
from annotate.corpus.models import Item, ItemStatus
from annotate.projects.access import ADMIN, get_project, role_of
from annotate.work import bulk, item_list
from annotate.work.models import Assignment

MAX_ID = 2**63 - 1


class ItemFilterSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(ItemStatus.choices, required=False)
    search = serializers.CharField(required=False, help_text="Part of a title or file name.")
    person = serializers.IntegerField(
        min_value=1, max_value=MAX_ID, required=False, help_text="Who has or has submitted it."
    )
    mark = serializers.ChoiceField(item_list.MARKS, required=False)


class HolderSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="user.username")
    state = serializers.ChoiceField(Assignment.State.choices)


class ItemRowSerializer(serializers.ModelSerializer[Item]):
    model_version = serializers.IntegerField(allow_null=True)
    is_flagged = serializers.BooleanField()
    holders = HolderSerializer(many=True)

    class Meta:
        model = Item
        read_only_fields = ("source", "title", "size", "status", "slots", "is_blind")
        fields = ("id", *read_only_fields, "model_version", "is_flagged", "holders")


class BulkSerializer(serializers.Serializer[Any]):
    action = serializers.ChoiceField(bulk.ACTIONS)
    person = serializers.IntegerField(required=False, help_text="Whom to assign the items to.")
    filter = ItemFilterSerializer(help_text="Empty for every item.")
    items = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=MAX_ID),
        max_length=Pages.max_page_size,
        required=False,
        help_text="Only these, of those that match.",
    )


class BulkOutcomeSerializer(serializers.Serializer[Any]):
    changed = serializers.IntegerField()
    matched = serializers.IntegerField()


@extend_schema(parameters=[ItemFilterSerializer])
class ItemList(ListAPIView[Item]):
    serializer_class = ItemRowSerializer
    pagination_class = Pages
    queryset = Item.objects.none()

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        project, user = get_project(request, kwargs["pk"]), user_of(request)
        wanted = validated(ItemFilterSerializer, request.query_params)
        # Paging through ids alone stays within an index.
        pks: Any = item_list.matching(project, user, **wanted).values_list("pk", flat=True)
        rows = item_list.rows(project, user, self.paginate_queryset(pks) or [])
        return self.get_paginated_response(ItemRowSerializer(rows, many=True).data)


class Bulk(APIView):
    @extend_schema(
        request=BulkSerializer, responses={200: BulkOutcomeSerializer, 400: ErrorSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Act on many items. Those that the action does not fit are passed over."""
        project = get_project(request, pk, needs=ADMIN)
        form = validated(BulkSerializer, request.data)
        items = item_list.matching(project, user_of(request), **form["filter"])
        if "items" in form:
            items = items.filter(pk__in=form["items"])
        named = User.objects.filter(pk=form.get("person", 0))
        person = next((user for user in named if role_of(user, project)), None)
        changed, matched = bulk.apply(items, form["action"], person=person)
        return Response({"changed": changed, "matched": matched})


urlpatterns = [
    path("projects/<int:pk>/items/", ItemList.as_view()),
    path("projects/<int:pk>/bulk/", Bulk.as_view()),
]
