from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import ScopedRateThrottle
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, validated
from annotate.corpus.models import Item
from annotate.judgments.redrafting import redraft
from annotate.judgments.schemas import DraftedArgumentsSerializer, RedraftSerializer
from annotate.projects.access import get_row


class Arguments(APIView):
    throttle_classes = (ScopedRateThrottle,)
    throttle_scope = "reparse"

    @extend_schema(
        request=RedraftSerializer, responses={200: DraftedArgumentsSerializer, 400: ErrorSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """The arguments that the model gives these heads of one sentence. Nothing is stored."""
        item = get_row(request, Item, pk)
        drafts = redraft(item, user_of(request), **validated(RedraftSerializer, request.data))
        return Response({"arguments": [[one.to_dict() for one in draft] for draft in drafts]})


urlpatterns = [path("items/<int:pk>/arguments/", Arguments.as_view())]
