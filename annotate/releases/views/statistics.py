import io
from operator import itemgetter
from typing import Any

from django.db.models import BigIntegerField
from django.http import FileResponse, Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.accounts.models import User
from annotate.config.api import ConflictError, localise, validated
from annotate.formats.names import safe_stem
from annotate.messages import tr
from annotate.projects.access import REVIEWER, get_project
from annotate.projects.corrections import masked
from annotate.projects.models import Project
from annotate.releases.models import Release
from annotate.releases.statistics import keys_of, tables_of
from annotate.reports.tables import NAMES, Table
from annotate.reports.writing import WRITERS, as_plot
from annotate.search.indexing import catch_up
from annotate.work import earlier

Serializer = serializers.Serializer[Any]


class WhichStatisticsSerializer(Serializer):
    release = serializers.IntegerField(
        min_value=1, max_value=BigIntegerField.MAX_BIGINT, required=False, help_text="Its id."
    )
    by = serializers.CharField(
        default="", allow_blank=True, trim_whitespace=False, help_text="A metadata key, for parts."
    )
    language = serializers.ChoiceField(["en", "zh"], required=False)


class WhichTableSerializer(WhichStatisticsSerializer):
    table = serializers.ChoiceField(NAMES, default=NAMES[0])
    suffix = serializers.ChoiceField(list(WRITERS), default="csv")


class StatisticsTableSerializer(Serializer):
    name = serializers.CharField()
    title = serializers.CharField()
    heads = serializers.ListField(child=serializers.CharField())
    rows = serializers.ListField(child=serializers.ListField(child=serializers.JSONField()))
    decimals = serializers.SerializerMethodField(help_text="That each column is shown with.")
    plot = serializers.SerializerMethodField(help_text="As SVG.")

    def get_decimals(self, table: Table) -> list[int]:
        columns = zip(table.heads, *table.rows, strict=True)
        return [table.decimals * any(isinstance(cell, float) for cell in one) for one in columns]

    def get_plot(self, table: Table) -> str | None:
        return as_plot(table).decode() if table.series and table.rows else None


class CountedReleaseSerializer(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class StatisticsSerializer(Serializer):
    tables = StatisticsTableSerializer(many=True)
    releases = CountedReleaseSerializer(many=True, help_text="Those that have statistics.")
    keys = serializers.ListField(
        child=serializers.CharField(), allow_null=True, help_text="That a release has figures by."
    )
    pending = serializers.IntegerField(help_text="Submissions that are not counted yet.")


def _mask_groups(release: Release, key: str, user: User) -> None:
    """A group's name is a metadata value, which may hold a name that was masked later."""
    changed = release.project.items.filter(edition__gt=0).values_list("pk", flat=True)
    found = earlier.masks_by_item(release.project, user, changed)
    masks = [mask for of_item in found.values() for mask in of_item]
    for group in release.statistics.get(key, {}).get("groups", ()):
        group["name"] = masked(group["name"], masks)


def _read(
    project: Project, user: User, form: dict[str, Any]
) -> tuple[list[Table], Release | None, int]:
    release = get_object_or_404(project.releases, pk=form["release"]) if "release" in form else None
    if release and form["by"]:
        _mask_groups(release, form["by"], user)
    pending = 0 if release else catch_up(project)
    say = itemgetter(form["language"]) if "language" in form else localise
    return tables_of(project, release, form["by"], say), release, pending


class Statistics(APIView):
    @extend_schema(parameters=[WhichStatisticsSerializer], responses=StatisticsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The tables of the finished work, or of a release."""
        project = get_project(request, pk, needs=REVIEWER)
        tables, release, pending = _read(
            project, user_of(request), validated(WhichStatisticsSerializer, request.query_params)
        )
        releases = project.releases.exclude(statistics={}).order_by("-pk").values("id", "name")
        found = {"tables": tables, "releases": releases, "pending": pending}
        return Response(StatisticsSerializer(found | {"keys": release and keys_of(release)}).data)


class StatisticsFile(APIView):
    @extend_schema(parameters=[WhichTableSerializer], responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> FileResponse:
        """One table, as CSV, LaTeX, Markdown or an SVG plot."""
        project = get_project(request, pk, needs=REVIEWER)
        form = validated(WhichTableSerializer, request.query_params)
        tables, release, pending = _read(project, user_of(request), form)
        if pending:
            raise ConflictError(tr("The index is being made. Try again in a moment."))
        table = next((one for one in tables if one.name == form["table"]), None)
        if not table or (form["suffix"] == "svg" and not table.series):
            raise Http404
        stem = safe_stem("-".join([project.name, *([release.name] if release else []), table.name]))
        data = io.BytesIO(WRITERS[form["suffix"]](table))
        return FileResponse(data, as_attachment=True, filename=f"{stem}.{form['suffix']}")


urlpatterns = [
    path("projects/<int:pk>/statistics/", Statistics.as_view()),
    path("projects/<int:pk>/statistics/file/", StatisticsFile.as_view()),
]
