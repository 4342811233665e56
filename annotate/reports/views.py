import io
from collections.abc import Iterable

from django.http import FileResponse, Http404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import validated
from annotate.corpus.selectors import finished_items
from annotate.formats.names import safe_stem
from annotate.formats.spreadsheets import to_csv
from annotate.projects.access import ADMIN, REVIEWER, get_project, has_role
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.reports.dashboard import MAX_SHOWN, breakdown, dashboard, items_of
from annotate.reports.downloads import TABLES
from annotate.reports.learning_curve import learning_curve
from annotate.reports.serializers import (
    DashboardQuerySerializer,
    DashboardSerializer,
    GroupSerializer,
    LabelUsesSerializer,
    LearningCurveSerializer,
    StatementQuerySerializer,
    StatementSerializer,
)
from annotate.reports.statements import lines_table, statements, totals_table
from annotate.reports.tallies import count_labels


class Dashboard(APIView):
    @extend_schema(parameters=[DashboardQuerySerializer], responses=DashboardSerializer)
    def get(self, request: Request, pk: int) -> Response:
        project = get_project(request, pk, needs=REVIEWER)
        form = validated(DashboardQuerySerializer, request.query_params)
        key = form["by"]
        chosen = items_of(project, key, form.get("value"), even_withdrawn=True)
        figures = dashboard(chosen, form["zone"])
        groups = breakdown(items_of(project), key, MAX_SHOWN + 1) if key else []
        figures |= {"groups": groups[:MAX_SHOWN], "has_more_groups": len(groups) > MAX_SHOWN}
        return Response(DashboardSerializer(figures).data)


class Table(APIView):
    @extend_schema(parameters=[GroupSerializer], responses={(200, "text/csv"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int, name: str) -> FileResponse:
        """`work` has a row for each answer, `people` for each person, `agreement` for each pair.

        With `by`, each is broken down by that metadata key, and `groups` has a row for each value.
        """
        project = get_project(request, pk, needs=REVIEWER)
        if name not in TABLES:
            raise Http404
        form = validated(GroupSerializer, request.query_params)
        return _download(project, name, TABLES[name](items_of(project, **form), form["by"]))


def _download(project: Project, name: str, rows: Iterable[Iterable[object]]) -> FileResponse:
    filename = f"{safe_stem(project.name)}-{name}.csv"
    return FileResponse(io.BytesIO(to_csv(rows)), as_attachment=True, filename=filename)


def _statement_query(request: Request, project: Project) -> Json:
    form, user = validated(StatementQuerySerializer, request.query_params), user_of(request)
    if not has_role(user, project, ADMIN) and form.setdefault("person", user.pk) != user.pk:
        raise PermissionDenied
    return form


class Statements(APIView):
    @extend_schema(parameters=[StatementQuerySerializer], responses=StatementSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """People's work between two dates. An admin gets everyone's, and others their own."""
        form = _statement_query(request, project := get_project(request, pk))
        found = statements(project, **form)
        return Response(StatementSerializer(found, many=True, context=form).data)


class StatementsCsv(APIView):
    @extend_schema(
        parameters=[StatementQuerySerializer], responses={(200, "text/csv"): OpenApiTypes.BINARY}
    )
    def get(self, request: Request, pk: int) -> FileResponse:
        """A row for each person or, of one person, a row for each text."""
        form = _statement_query(request, project := get_project(request, pk))
        found = statements(project, **form)
        whose = [safe_stem(one.user.username) for one in found if "person" in form]
        dates = [str(form[name]) for name in ("first", "last") if name in request.query_params]
        table = lines_table if "person" in form else totals_table
        return _download(project, "-".join(["statement", *whose, *dates]), table(found))


class LearningCurve(APIView):
    @extend_schema(responses=LearningCurveSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Corrections a text against texts finished, and what is new since the last retraining."""
        curve = learning_curve(get_project(request, pk, needs=ADMIN))
        return Response(LearningCurveSerializer(curve).data)


class LabelUses(APIView):
    @extend_schema(responses=LabelUsesSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """How often finished work uses each label, the commonest first."""
        counts = count_labels(finished_items(get_project(request, pk, needs=ADMIN)))
        return Response([{"label": name, "count": count} for name, count in counts.most_common()])


urlpatterns = [
    path("projects/<int:pk>/learning-curve/", LearningCurve.as_view()),
    path("projects/<int:pk>/scheme/uses/", LabelUses.as_view()),
    path("projects/<int:pk>/statements/", Statements.as_view()),
    path("projects/<int:pk>/statements/csv/", StatementsCsv.as_view()),
    path("projects/<int:pk>/dashboard/", Dashboard.as_view()),
    path("projects/<int:pk>/tables/<str:name>/", Table.as_view()),
]
