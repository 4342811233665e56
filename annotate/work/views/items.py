from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, Pages, validated
from annotate.corpus.models import Item
from annotate.projects.access import ADMIN, get_project, get_row
from annotate.work import bulk, item_list
from annotate.work.item_serializers import (
    BulkOutcomeSerializer,
    BulkSerializer,
    ItemDetailsSerializer,
    ItemQuerySerializer,
    ItemRowSerializer,
)


@extend_schema(parameters=[ItemQuerySerializer])
class ItemList(ListAPIView[Item]):
    serializer_class = ItemRowSerializer
    pagination_class = Pages
    queryset = Item.objects.none()

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        project, user = get_project(request, kwargs["pk"]), user_of(request)
        wanted = validated(ItemQuerySerializer, request.query_params)
        # Paging through ids alone stays within an index.
        pks: Any = item_list.matching(project, user, **wanted).values_list("pk", flat=True)
        page = self.paginate_queryset(pks) or []
        rows = sorted(item_list.rows(project, user, page), key=lambda row: page.index(row.pk))
        shown = ItemRowSerializer(rows, many=True, context={"user": user})
        return self.get_paginated_response(shown.data)


class ItemDetails(APIView):
    @extend_schema(
        request=ItemDetailsSerializer, responses={200: ItemRowSerializer, 400: ErrorSerializer}
    )
    def patch(self, request: Request, pk: int) -> Response:
        """Change an item's title, part or metadata."""
        item, user = get_row(request, Item, pk, needs=ADMIN), user_of(request)
        bulk.edit(item, user, **validated(ItemDetailsSerializer, request.data))
        row = item_list.rows(item.project, user, [pk]).get()
        return Response(ItemRowSerializer(row, context={"user": user}).data)


class Bulk(APIView):
    @extend_schema(
        request=BulkSerializer,
        responses={200: BulkOutcomeSerializer, 202: BulkOutcomeSerializer, 400: ErrorSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Act on many items. Those that the action does not fit are passed over."""
        project, user = get_project(request, pk, needs=ADMIN), user_of(request)
        form = validated(BulkSerializer, request.data)
        items = item_list.selected(project, form["filter"], form.get("items"), user=user)
        outcome = bulk.act(project, items, form["action"], user, waits=not form.get("background"))
        told = {"changed": outcome.changed, "matched": outcome.matched}
        told |= {name: value for name, value in outcome._asdict().items() if value}
        return Response(BulkOutcomeSerializer(told).data, status=202 if outcome.job else 200)


urlpatterns = [
    path("projects/<int:pk>/items/", ItemList.as_view()),
    path("items/<int:pk>/details/", ItemDetails.as_view()),
    path("projects/<int:pk>/bulk/", Bulk.as_view()),
]
