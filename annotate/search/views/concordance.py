import io
from dataclasses import fields, replace
from itertools import chain
from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ConflictError, ErrorSerializer, validated
from annotate.corpus.editions import content_at
from annotate.corpus.models import Item
from annotate.formats.names import safe_stem
from annotate.formats.spreadsheets import to_csv
from annotate.messages import tr
from annotate.projects.access import REVIEWER, get_project, get_row, has_role
from annotate.projects.models import Project
from annotate.search import scope
from annotate.search.finding import Query, count_by_label, matching, query_of
from annotate.search.hits import read_hits
from annotate.search.indexing import catch_up
from annotate.search.views import serializers
from annotate.work.models import Revision
from inference.errors import WenmaiError

PAGE_SIZE = 50
MAX_DOWNLOAD = 100_000  # lines


def _read(request: Request, project: Project, form: dict[str, Any]) -> tuple[Query, QuerySet[Any]]:
    asked = {one.name: form.pop(one.name) for one in fields(Query) if one.name in form}
    return query_of(project.get_kind().scheme, **asked), scope.searchable(
        project, user_of(request), **form
    )


class Concordance(APIView):
    @extend_schema(
        parameters=[serializers.PagedQuerySerializer], responses=serializers.ConcordanceSerializer
    )
    def get(self, request: Request, pk: int) -> Response:
        """The nodes, heads or arguments that match, in context. By default, of finished work."""
        project, user = get_project(request, pk), user_of(request)
        form = validated(serializers.PagedQuerySerializer, request.query_params)
        first, pending = (form.pop("page") - 1) * PAGE_SIZE, catch_up(project)
        query, revisions = _read(request, project, form)
        scheme = project.get_kind().scheme
        counts = count_by_label(matching(replace(query, label=""), revisions, scheme))
        count = counts.get(query.label, 0) if query.label else sum(counts.values())
        cases = matching(query, revisions, scheme).values_list("entry", "number")
        keys = list(cases[first : min(first + PAGE_SIZE, count)]) if first < count else []
        scope.record_shown(user, (revision for revision, _ in keys))
        found = {
            "count": count,
            "labels": [{"label": label, "count": uses} for label, uses in counts.items()],
            "hits": list(read_hits(project, keys, query)),
            "page_size": PAGE_SIZE,
            "pending": pending,
        }
        context = {"names_people": has_role(user, project, REVIEWER)}
        return Response(serializers.ConcordanceSerializer(found, context=context).data)


class Download(APIView):
    @extend_schema(
        parameters=[serializers.QuerySerializer],
        responses={(200, "text/csv"): OpenApiTypes.BINARY, 409: ErrorSerializer},
    )
    def get(self, request: Request, pk: int) -> FileResponse:
        """Every hit, as a table."""
        project, form = (
            get_project(request, pk),
            validated(serializers.QuerySerializer, request.query_params),
        )
        if catch_up(project):
            raise ConflictError(tr("The index is being made. Try again in a moment."))
        query, revisions = _read(request, project, form)
        cases = matching(query, revisions, project.get_kind().scheme)
        keys = list(cases.values_list("entry", "number")[: MAX_DOWNLOAD + 1])
        if len(keys) > MAX_DOWNLOAD:
            raise WenmaiError(
                tr(
                    "A download holds at most {limit:,} lines. Narrow the search, or use `wenmai "
                    "search`.",
                    limit=MAX_DOWNLOAD,
                )
            )
        scope.record_shown(user_of(request), (revision for revision, _ in keys))
        name = project.get_kind().label_name
        records = (hit.to_record(name) for hit in read_hits(project, keys, query))
        first = next(records, {})
        rows = (one.values() for one in chain([first], records) if one)
        data = io.BytesIO(to_csv(chain([first.keys()], rows)))
        return FileResponse(
            data, as_attachment=True, filename=f"{safe_stem(project.name)}-search.csv"
        )


class FoundWork(APIView):
    @extend_schema(responses=serializers.FoundWorkSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The text and the labels of a revision that this person's search could find."""
        revision, user = get_object_or_404(Revision, pk=pk), user_of(request)
        item = get_row(request, Item, revision.annotation.item_id)
        project, author = item.project, revision.annotation.author_id
        whose = None if item.final_id == pk else author
        revisions = scope.searchable(project, user, annotator=whose)
        get_object_or_404(Revision.objects.filter(pk__in=revisions), pk=pk)
        scope.record_shown(user, [pk])
        found = {
            "content": content_at(item, revision.edition),
            "labels": revision.labels_in(project),
            "options": project.option_values,
        }
        return Response(serializers.FoundWorkSerializer(found).data)


urlpatterns = [
    path("projects/<int:pk>/search/", Concordance.as_view()),
    path("projects/<int:pk>/search/csv/", Download.as_view()),
    path("revisions/<int:pk>/found/", FoundWork.as_view()),
]
