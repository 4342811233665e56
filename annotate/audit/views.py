from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.audit import findings
from annotate.audit.excerpts import alternative, excerpt
from annotate.audit.models import Finding
from annotate.config.api import ErrorSerializer, Pages, validated
from annotate.jobs.serializers import JobSerializer
from annotate.projects.access import REVIEWER, get_project, get_row
from annotate.search.hits import Hit
from annotate.search.indexing import catch_up
from annotate.search.views import relabellings
from annotate.search.views.serializers import ChosenCaseSerializer, HitSerializer

Serializer = serializers.Serializer[Any]

SHOWN = 20


class ReasonsSerializer(Serializer):
    chance = serializers.FloatField(help_text="Of its label, by the judges together.")
    proposed_chance = serializers.FloatField()
    alike = serializers.IntegerField(required=False, help_text="Like cases in other texts.")
    agreeing = serializers.IntegerField(required=False, help_text="Those with its label.")
    confidence = serializers.FloatField(
        required=False, help_text="Of a model that has not learned the text, that it is a case."
    )


class NodePartSerializer(Serializer):
    span = serializers.ListField(child=serializers.IntegerField())
    text = serializers.CharField(help_text="A long one lacks its middle.")


class FindingSerializer(Serializer):
    id = serializers.IntegerField(source="finding.pk")
    doubt = serializers.FloatField(source="finding.doubt")
    proposed = serializers.CharField()
    reasons = ReasonsSerializer(source="finding.reasons")
    instead = serializers.CharField(allow_null=True, help_text="The head that the model takes.")
    regrouped = serializers.ListField(
        child=serializers.IntegerField(), allow_null=True, help_text="The model's rival span."
    )
    hit = HitSerializer()
    parts = NodePartSerializer(many=True, help_text="A node's children.")
    around = serializers.ListField(
        child=serializers.CharField(), allow_null=True, help_text="Before a head, and after it."
    )


class KeptFindingSerializer(Serializer):
    id = serializers.IntegerField(source="finding.pk")
    kept_by = serializers.CharField(source="finding.kept_by")
    hit = HitSerializer()


class AuditSerializer(Serializer):
    job = JobSerializer(allow_null=True, help_text="The latest audit.")
    count = serializers.IntegerField(help_text="Of the findings that wait.")
    findings = FindingSerializer(many=True, help_text="The first of them.")
    kept = serializers.IntegerField(help_text="Cases that reviewers have kept or corrected.")


class KeptSerializer(Serializer):
    is_kept = serializers.BooleanField()


class CorrectionSerializer(Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    revision = ChosenCaseSerializer().fields["revision"]


def _shown(finding: Finding, hit: Hit) -> dict[str, Any]:
    about = {"finding": finding, "hit": hit, "proposed": vars(finding)["proposed_now"]}
    return about | excerpt(hit) | alternative(hit, finding.reasons.get("instead"))


class Audit(APIView):
    @extend_schema(responses=AuditSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The most doubtful cases of the latest audit, less those kept or corrected since."""
        project = get_project(request, pk, needs=REVIEWER)
        catch_up(project)
        waiting = findings.waiting(project)
        first = findings.with_hits(project, user_of(request), waiting[:SHOWN])
        found = {
            "job": project.jobs.filter(kind=findings.AUDIT.name).order_by("pk").last(),
            "count": waiting.count(),
            "findings": [_shown(*one) for one in first],
            "kept": findings.kept(project).count(),
        }
        return Response(AuditSerializer(found).data)

    @extend_schema(request=None, responses={202: JobSerializer, 400: ErrorSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Rank all finished work anew."""
        job = findings.start_audit(get_project(request, pk, needs=REVIEWER), user_of(request))
        return Response(JobSerializer(job).data, status=202)


class KeptFindings(ListAPIView[Finding]):
    """The cases that reviewers have kept or corrected, which no audit lists again."""

    serializer_class = KeptFindingSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Finding]:
        self.project = get_project(self.request, self.kwargs["pk"], needs=REVIEWER)
        catch_up(self.project)
        return findings.kept(self.project)

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        page = super().paginate_queryset(queryset) or ()
        shown = findings.with_hits(self.project, user_of(self.request), page)
        return [{"finding": finding, "hit": hit} for finding, hit in shown]


class FindingDetail(APIView):
    @extend_schema(request=KeptSerializer, responses={204: None})
    def put(self, request: Request, pk: int) -> Response:
        """Keep the case as it is, so that no audit lists it again; or take that back."""
        finding = get_row(request, Finding, pk, needs=REVIEWER)
        is_kept = validated(KeptSerializer, request.data)["is_kept"]
        findings.keep(finding, user_of(request) if is_kept else None)
        return Response(status=204)

    @extend_schema(request=CorrectionSerializer, responses=relabellings.DONE)
    def post(self, request: Request, pk: int) -> Response:
        """Give the case this label, as a relabelling that can be undone."""
        finding = get_row(request, Finding, pk, needs=REVIEWER)
        form = validated(CorrectionSerializer, request.data)
        return relabellings.answer(findings.correct(finding, user_of(request), **form))


urlpatterns = [
    path("projects/<int:pk>/audit/", Audit.as_view()),
    path("projects/<int:pk>/audit/kept/", KeptFindings.as_view()),
    path("findings/<int:pk>/", FindingDetail.as_view()),
]
