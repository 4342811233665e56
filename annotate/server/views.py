"""What an operator sees of the whole installation."""

from typing import Any

from django.db.models import Count, Min
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.accounts.models import User
from annotate.accounts.serializers import SecretSerializer
from annotate.accounts.views import SessionOnlyView
from annotate.config.api import ErrorSerializer, MessageSerializer
from annotate.jobs.models import ACTIVE, QUEUE_NAMES, Job, Worker, queues_in_use
from annotate.jobs.recovery import DEAD_AFTER, running_jobs
from annotate.jobs.types import get_job_type, job_type_names
from annotate.projects.models import Role
from annotate.server import accounts

FAILURES_SHOWN = 100


class SystemJobSerializer(serializers.ModelSerializer[Job]):
    kind = serializers.ChoiceField(job_type_names(), read_only=True)
    project_name = serializers.CharField(source="project.name")
    error = MessageSerializer(allow_null=True)

    class Meta:
        model = Job
        read_only_fields = ("project", "done", "total", "finished_at")
        fields = ("id", "kind", *read_only_fields, "project_name", "error")


class WorkerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    queues = serializers.ListField(
        child=serializers.ChoiceField(QUEUE_NAMES), help_text="A scheduler has none."
    )
    device = serializers.CharField()
    silent_seconds = serializers.IntegerField(help_text="Since its last heartbeat.")
    is_alive = serializers.BooleanField()
    job = SystemJobSerializer(allow_null=True)


class QueueSerializer(serializers.Serializer[Any]):
    name = serializers.ChoiceField(QUEUE_NAMES)
    queued = serializers.IntegerField()
    running = serializers.IntegerField()
    oldest_queued_at = serializers.DateTimeField(allow_null=True)
    workers = serializers.IntegerField(help_text="Those that are alive.")


class SystemSerializer(serializers.Serializer[Any]):
    workers = WorkerSerializer(many=True)
    queues = QueueSerializer(many=True)
    failed = SystemJobSerializer(many=True, help_text="The latest that nobody has tried again.")


def _operator(request: Request) -> User:
    if not user_of(request).is_superuser:
        raise PermissionDenied
    return user_of(request)


class System(APIView):
    @extend_schema(responses=SystemSerializer)
    def get(self, request: Request) -> Response:
        """Workers, queues and failed jobs, for a superuser."""
        _operator(request)
        workers = _workers()
        failed = Job.objects.filter(status=Job.Status.FAILED, retried_by=None).order_by("-pk")
        shown = {
            "workers": workers,
            "queues": _queues(workers),
            "failed": failed.select_related("project")[:FAILURES_SHOWN],
        }
        return Response(SystemSerializer(shown).data)


def _workers() -> list[dict[str, Any]]:
    jobs = {job.worker: job for job in running_jobs().select_related("project")}
    return [
        {
            "name": worker.name,
            "queues": worker.queues,
            "device": worker.device,
            "silent_seconds": max(0, (timezone.now() - worker.heartbeat_at).total_seconds()),
            "is_alive": timezone.now() - worker.heartbeat_at < DEAD_AFTER,
            "job": jobs.get(worker.name),
        }
        for worker in Worker.objects.order_by("name")
    ]


def _queues(workers: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """From the job rows, since the broker may hold a job twice or not at all."""
    active = Job.objects.filter(status__in=ACTIVE).values_list("kind", "status")
    counts = list(active.annotate(Count("pk"), Min("created_at")))
    queues = []
    for name in queues_in_use():
        rows = [row for kind, *row in counts if get_job_type(kind).queue == name]
        queues.append(
            {
                "name": name,
                **{state.value: sum(n for of, n, _ in rows if of == state) for state in ACTIVE},
                "oldest_queued_at": min(
                    (at for of, _, at in rows if of == Job.Status.QUEUED), default=None
                ),
                "workers": sum(w["is_alive"] and name in w["queues"] for w in workers),
            }
        )
    return queues


class AccountRoleSerializer(serializers.Serializer[Any]):
    project = serializers.CharField(source="project.name")
    role = serializers.ChoiceField(Role.choices)


class AccountSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="user.pk")
    username = serializers.CharField(source="user.username")
    is_open = serializers.BooleanField(source="user.is_active")
    is_superuser = serializers.BooleanField(source="user.is_superuser")
    last_login = serializers.DateTimeField(source="user.last_login", allow_null=True)
    roles = AccountRoleSerializer(many=True)
    tokens = serializers.IntegerField()


class Accounts(APIView):
    @extend_schema(responses=AccountSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Every account, for a superuser."""
        _operator(request)
        return Response(AccountSerializer(accounts.accounts(), many=True).data)


class CloseAccount(APIView):
    @extend_schema(request=None, responses={204: None, 409: ErrorSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """End its logins, tokens, invitations and roles. Its work stays."""
        operator = _operator(request)
        accounts.close(get_object_or_404(User, pk=pk), by=operator)
        return Response(status=204)


class ReopenAccount(SessionOnlyView):
    @extend_schema(request=None, responses={201: SecretSerializer, 409: ErrorSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """The secret of a link, /reset/SECRET, at which the person sets a new password."""
        _operator(request)
        return Response({"secret": accounts.reopen(get_object_or_404(User, pk=pk))}, status=201)


urlpatterns = [
    path("accounts/", Accounts.as_view()),
    path("accounts/<int:pk>/close/", CloseAccount.as_view()),
    path("accounts/<int:pk>/reopen/", ReopenAccount.as_view()),
    path("system/", System.as_view()),
]
