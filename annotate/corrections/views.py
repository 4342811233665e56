from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, localise, validated
from annotate.corpus.editions import carry, content_at, text_rules
from annotate.corpus.models import Item
from annotate.corrections import pseudonymising
from annotate.corrections.correcting import actions_open_to, change_text, plan_change
from annotate.corrections.serializers import (
    CarriedLabelsSerializer,
    ConfirmedTextChangeSerializer,
    EarlierLabelsSerializer,
    EditionSerializer,
    ItemTextSerializer,
    PseudonymiseSerializer,
    PseudonymsPreviewSerializer,
    RevisionTextSerializer,
    TextChangeSerializer,
    TextPreviewSerializer,
)
from annotate.formats.pseudonyms.replacing import NO_WISHES, Wishes
from annotate.jobs.serializers import JobSerializer
from annotate.projects.access import ADMIN, get_project, get_row
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.work import earlier, exposures, item_list
from annotate.work.editor import labels_now
from annotate.work.models import Revision
from annotate.work.visibility import visible_revisions
from inference.errors import WenmaiError

REFUSED = {400: ErrorSerializer, 409: ErrorSerializer}


def _carried(item: Item, labels: Any, edition: int, scheme_version: int | None = None) -> Json:
    if scheme_version is not None:
        labels = item.project.relabel(labels, scheme_version)
    kind, content = item.project.get_kind(), content_at(item, edition)
    carried = carry(item, kind.clean(content, labels, complete=False), edition)
    return {
        "labels": kind.clean(item.content, carried.labels, complete=False),
        "touched": carried.touched,
        "content": content,
    }


def _to_change(request: Request, pk: int) -> Item:
    item = get_row(request, Item, pk)
    actions_open_to(user_of(request), item)
    return item


class Text(APIView):
    @extend_schema(responses=ItemTextSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The text, for one who may change it. This takes no slot, and shows no labels."""
        item = get_row(request, Item, pk)
        rules = text_rules(item)
        found = {
            "item": item,
            "segment_name": rules.segment_name,
            "actions": actions_open_to(user_of(request), item),
            "wording": rules.wording(item.content),
        }
        return Response(ItemTextSerializer(found).data)

    @extend_schema(
        request=ConfirmedTextChangeSerializer, responses={200: EditionSerializer, **REFUSED}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Correct the text, and carry everyone's work over. A stale `edition` gets 409.

        It needs an admin, but for a judgment's passages and sentence breaks.
        """
        item, change = (
            _to_change(request, pk),
            validated(ConfirmedTextChangeSerializer, request.data),
        )
        return Response({"edition": change_text(item, user_of(request), **change)})


class TextPreview(APIView):
    @extend_schema(request=TextChangeSerializer, responses={200: TextPreviewSerializer, **REFUSED})
    def post(self, request: Request, pk: int) -> Response:
        """The text after these steps, and whose work would go back. Nothing is stored."""
        item, change = _to_change(request, pk), validated(TextChangeSerializer, request.data)
        return Response(TextPreviewSerializer(plan_change(item, user_of(request), **change)).data)


class Carry(APIView):
    @extend_schema(
        request=EarlierLabelsSerializer,
        responses={200: CarriedLabelsSerializer, 400: ErrorSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Labels of an earlier edition, such as an unsent edit, for today's. Nothing is stored."""
        item = get_row(request, Item, pk, even_archived=True)
        form = validated(EarlierLabelsSerializer, request.data)
        earlier.require_open(item, user_of(request), form["edition"])
        return Response(_carried(item, **form))


class RevisionText(APIView):
    @extend_schema(responses=RevisionTextSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A revision with the text that it is about. To restore it, save `carried.labels`."""
        item = get_row(request, Item, get_object_or_404(Revision, pk=pk).annotation.item_id)
        revision = get_object_or_404(visible_revisions(item, user_of(request)), pk=pk)
        exposures.record_labels(item, user_of(request), revision)
        labels, edition, version = revision.labels, revision.edition, revision.scheme_version
        if is_closed := earlier.is_closed(item, user_of(request), edition):
            labels, edition = labels_now(item, revision), item.edition
            version = item.project.scheme_version
        found = {"labels": labels, "edition": edition, "is_closed": is_closed}
        found |= dict.fromkeys(("content", "carried", "refusal"))
        try:
            found["content"] = content_at(item, edition)
            found["carried"] = _carried(item, labels, edition, version)
        except WenmaiError as error:
            found["refusal"] = localise(error.message)
        return Response(found)


class PseudonymsPreview(APIView):
    @extend_schema(request=PseudonymiseSerializer, responses=PseudonymsPreviewSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """What would be replaced in the first of these items. Nothing is changed."""
        shown = pseudonymising.preview(*_to_pseudonymise(request, pk))
        return Response(PseudonymsPreviewSerializer(shown).data)


class Pseudonyms(APIView):
    @extend_schema(request=PseudonymiseSerializer, responses={202: JobSerializer, **REFUSED})
    def post(self, request: Request, pk: int) -> Response:
        """Replace names and numbers, as a correction. The earlier editions keep them."""
        job = pseudonymising.start(*_to_pseudonymise(request, pk), user_of(request))
        return Response(JobSerializer(job).data, status=202)


def _to_pseudonymise(request: Request, pk: int) -> tuple[Project, QuerySet[Item], Wishes]:
    project = get_project(request, pk, needs=ADMIN)
    form = validated(PseudonymiseSerializer, request.data)
    items = item_list.selected(project, form["filter"], form.get("items"), user=user_of(request))
    return project, items, form.get("pseudonyms", NO_WISHES)


urlpatterns = [
    path("projects/<int:pk>/pseudonyms/", Pseudonyms.as_view()),
    path("projects/<int:pk>/pseudonyms/preview/", PseudonymsPreview.as_view()),
    path("items/<int:pk>/text/", Text.as_view()),
    path("items/<int:pk>/text/preview/", TextPreview.as_view()),
    path("items/<int:pk>/text/carry/", Carry.as_view()),
    path("revisions/<int:pk>/text/", RevisionText.as_view()),
]
