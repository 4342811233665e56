from django.db.models import Q, Sum
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, validated
from annotate.projects.access import REVIEWER, get_project, get_row
from annotate.search import relabelling
from annotate.search.models import Sweep
from annotate.search.views import serializers

LISTED = 20
DONE = {200: serializers.SweepOutcomeSerializer, 400: ErrorSerializer, 409: ErrorSerializer}


def answer(outcome: relabelling.Outcome) -> Response:
    left = [{"item": item, "reason": reason} for item, reason in outcome.left]
    return Response(serializers.SweepOutcomeSerializer(vars(outcome) | {"left": left}).data)


class Sweeps(APIView):
    @extend_schema(responses=serializers.SweepSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The latest relabellings that can be undone."""
        sweeps = Sweep.objects.filter(project=get_project(request, pk, needs=REVIEWER))
        counted = sweeps.annotate(standing=Sum("items__cases", filter=Q(items__is_undone=False)))
        latest = counted.filter(standing__gt=0).select_related("author").order_by("-pk")[:LISTED]
        return Response(serializers.SweepSerializer(latest, many=True).data)

    @extend_schema(request=serializers.NewSweepSerializer, responses=DONE)
    def post(self, request: Request, pk: int) -> Response:
        """Give these cases of final work one label. Each item gets an approved revision."""
        project = get_project(request, pk, needs=REVIEWER)
        form = validated(serializers.NewSweepSerializer, request.data)
        chosen = [(one["revision"], one["place"], one["unit"]) for one in form.pop("cases")]
        return answer(relabelling.relabel(project, user_of(request), chosen, **form))


class Undo(APIView):
    @extend_schema(request=None, responses=DONE)
    def post(self, request: Request, pk: int) -> Response:
        return answer(
            relabelling.undo(get_row(request, Sweep, pk, needs=REVIEWER), user_of(request))
        )


urlpatterns = [
    path("projects/<int:pk>/relabellings/", Sweeps.as_view()),
    path("relabellings/<int:pk>/undo/", Undo.as_view()),
]
