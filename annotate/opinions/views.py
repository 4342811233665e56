from typing import Any

from django.conf import settings
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, validated
from annotate.jobs.models import Job
from annotate.jobs.serializers import JobSerializer
from annotate.learning.weighing import opinions_in, sources_of
from annotate.opinions import consent, selectors
from annotate.opinions.asking import ASK, TRIAL_TEXTS
from annotate.opinions.models import DEFAULT_TOKEN_LIMIT, Consent
from annotate.projects.access import ADMIN, get_project
from annotate.projects.models import Project
from inference.trust import CAUTIOUS, overall


def _figures(about: str) -> serializers.DictField:
    return serializers.DictField(child=serializers.FloatField(), default=dict, help_text=about)


class SourceSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    is_language_model = serializers.BooleanField()
    opinions = serializers.IntegerField(help_text="The texts that it has an opinion on.")
    weights = _figures("Fitted on finished work, by sort of decision. Empty until there is any.")
    trust = serializers.ChoiceField(["cautious", "none", "some", "high"])
    texts = serializers.IntegerField(default=0, help_text="Finished ones, that are scored.")
    learned = serializers.IntegerField(
        default=0, help_text="Finished ones that the local model has learned, or cannot predict."
    )
    source_scores = _figures("F in percent.")
    local_scores = _figures("On the same texts. Empty if it has learned them all.")


class LanguageModelSerializer(serializers.Serializer[Any]):
    host = serializers.CharField(help_text="Blank if the operator has set up none.")
    model = serializers.CharField()
    is_on = serializers.BooleanField()
    tokens = serializers.IntegerField(help_text="Used by this project so far.")
    token_limit = serializers.IntegerField()
    examples = serializers.IntegerField(help_text="The most finished texts that go with a text.")
    trial_texts = serializers.IntegerField(help_text="The most that a trial would ask about.")
    waiting = serializers.IntegerField(help_text="Unstarted texts that it would be asked about.")
    dropped = serializers.IntegerField(help_text="Texts on which no answer could be used.")
    job = JobSerializer(allow_null=True, help_text="The latest.")


class ConsentSerializer(serializers.Serializer[Any]):
    host = serializers.CharField(help_text="That you agree to send the texts to, as GET names it.")
    token_limit = serializers.IntegerField(min_value=1, max_value=10**12, required=False)


class TurningOnSerializer(ConsentSerializer):
    again = serializers.BooleanField(default=False, help_text="Ask about the dropped texts too.")


class OutageSerializer(serializers.Serializer[Any]):
    is_down = serializers.BooleanField()


def _latest_job(project: Project) -> Job | None:
    return project.jobs.filter(kind=ASK.name).order_by("pk").last()


def _state(project: Project) -> Response:
    model, row = settings.LANGUAGE_MODEL, Consent.objects.filter(project=project).first()
    state = {
        "host": model.host if model else "",
        "model": model.name if model else "",
        "is_on": bool(row and row.is_on and selectors.consent_of(project)),
        "tokens": row.tokens if row else 0,
        "token_limit": row.token_limit if row else DEFAULT_TOKEN_LIMIT,
        "examples": model.examples if model else 0,
        "trial_texts": selectors.finished(project)[:TRIAL_TEXTS].count(),
        "waiting": selectors.to_draft(project).count(),
        "dropped": selectors.dropped(project).count(),
        "job": _latest_job(project),
    }
    return Response(LanguageModelSerializer(state).data)


def _in_a_word(weights: dict[str, float]) -> str:
    if not weights:
        return "cautious"
    weight = overall(weights)
    return "none" if weight < CAUTIOUS / 2 else "some" if weight < 2 * CAUTIOUS else "high"


class Sources(APIView):
    @extend_schema(responses=SourceSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The other systems whose opinions are weighed, each scored beside the local model."""
        project = get_project(request, pk, needs=ADMIN)
        sources = [
            source.scores
            | {
                "name": source.source,
                "is_language_model": source.is_language_model,
                "opinions": opinions_in(project).filter(model_version=source).count(),
                "weights": source.trust,
                "trust": _in_a_word(source.trust),
            }
            for source in sources_of(project)
        ]
        return Response(SourceSerializer(sources, many=True).data)


class LanguageModel(APIView):
    @extend_schema(responses=LanguageModelSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Which host would get the project's texts, and whether it does."""
        return _state(get_project(request, pk, needs=ADMIN))

    @extend_schema(
        request=TurningOnSerializer,
        responses={200: LanguageModelSerializer, 400: ErrorSerializer, 409: ErrorSerializer},
    )
    def put(self, request: Request, pk: int) -> Response:
        """Have it draft the unstarted texts, now and after each import."""
        project = get_project(request, pk, needs=ADMIN)
        consent.turn_on(project, user_of(request), **validated(TurningOnSerializer, request.data))
        return _state(project)

    @extend_schema(responses={200: LanguageModelSerializer})
    def delete(self, request: Request, pk: int) -> Response:
        """Turn it off, and stop what it is being asked."""
        project = get_project(request, pk, needs=ADMIN, even_archived=True)
        consent.turn_off(project, user_of(request))
        return _state(project)


class Trial(APIView):
    @extend_schema(
        request=ConsentSerializer,
        responses={202: JobSerializer, 400: ErrorSerializer, 409: ErrorSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Have it draft 20 finished texts. `sources/` then has its scores."""
        project, user = get_project(request, pk, needs=ADMIN), user_of(request)
        job = consent.start_trial(project, user, **validated(ConsentSerializer, request.data))
        return Response(JobSerializer(job).data, status=202)


class Outage(APIView):
    @extend_schema(responses=OutageSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Whether the project's language model is on, and failed when it was last asked."""
        project = get_project(request, pk)
        agreed, job = selectors.consent_of(project), _latest_job(project)
        is_down = agreed and agreed.is_on and job and job.status == Job.Status.FAILED
        return Response({"is_down": bool(is_down)})


urlpatterns = [
    path("projects/<int:pk>/sources/", Sources.as_view()),
    path("projects/<int:pk>/language-model/", LanguageModel.as_view()),
    path("projects/<int:pk>/language-model/trial/", Trial.as_view()),
    path("projects/<int:pk>/language-model/outage/", Outage.as_view()),
]
