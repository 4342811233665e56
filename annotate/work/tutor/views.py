from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ConflictError, ErrorSerializer
from annotate.corpus.anchors import case_rules
from annotate.corpus.models import Item
from annotate.messages import tr
from annotate.projects.access import ADMIN, get_project, get_row
from annotate.projects.models import Member
from annotate.work.tutor import handing_out, passes, pool, serializers
from annotate.work.tutor.attempts import feedback_on
from annotate.work.tutor.standings import standings
from annotate.work.views.review import NextItemSerializer


class Practice(APIView):
    @extend_schema(responses=serializers.PracticeSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """How this person's practice stands."""
        project, user = get_project(request, pk), user_of(request)
        unscored = pool.unfinished(project, user).filter(is_check=False)
        return Response(
            {
                "is_required": passes.must_practise(project, user),
                "is_possible": unscored.exists() or bool(pool.upcoming(project, user, 1)),
                "scores": passes.recent_scores(project, user),
            }
        )

    @extend_schema(request=None, responses={200: NextItemSerializer, 400: ErrorSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """A gold item to practise on. The item's usual routes then open and save the attempt."""
        case_rules(project := get_project(request, pk))
        return Response({"item": handing_out.next_practice(project, user_of(request))})


class Feedback(APIView):
    @extend_schema(
        request=None, responses={200: serializers.FeedbackSerializer, 409: ErrorSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Where this person's submitted practice departs from the gold labels, and those labels."""
        item = get_row(request, Item, pk, even_archived=True)
        attempt = pool.attempt_at(item, user_of(request))
        if not attempt or attempt.is_check:
            raise ConflictError(tr("You are not practising on this text."))
        return Response(serializers.FeedbackSerializer(feedback_on(item, attempt)).data)


class Standings(APIView):
    @extend_schema(responses=serializers.StandingsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Each member's scores, in practice and in hidden checks."""
        project = get_project(request, pk, needs=ADMIN)
        found = {"gold": pool.gold(project).count(), "people": standings(project)}
        return Response(serializers.StandingsSerializer(found).data)


class Grant(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Open the queue to this member without a passing score."""
        member = get_row(request, Member, pk, needs=ADMIN)
        passes.grant_pass(member.project, member.user, by=user_of(request))
        return Response(status=204)


urlpatterns = [
    path("projects/<int:pk>/practice/", Practice.as_view()),
    path("projects/<int:pk>/standings/", Standings.as_view()),
    path("items/<int:pk>/feedback/", Feedback.as_view()),
    path("members/<int:pk>/pass/", Grant.as_view()),
]
