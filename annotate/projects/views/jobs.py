from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, Pages, validated
from annotate.jobs import services
from annotate.jobs.models import Job
from annotate.jobs.serializers import JobFilterSerializer, JobSerializer
from annotate.jobs.types import get_job_type, job_type_names
from annotate.projects.access import ADMIN, get_project, get_row, has_role
from annotate.projects.selectors import require_unarchived


@extend_schema(parameters=[JobFilterSerializer])
class JobList(ListAPIView[Job]):
    """A project's jobs, newest first. Others than admins see only pre-annotation, without notes."""

    serializer_class = JobSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Job]:
        project = get_project(self.request, self.kwargs["pk"])
        jobs = project.jobs.filter(**validated(JobFilterSerializer, self.request.query_params))
        if not has_role(user_of(self.request), project, ADMIN):
            shown = [name for name in job_type_names() if get_job_type(name).is_shown_to_all]
            jobs = jobs.filter(kind__in=shown)
        return jobs.select_related("retried_by").order_by("-pk")

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        """A note names a text's file as it was then, and the name may have been masked since."""
        jobs: list[Job] = list(super().paginate_queryset(queryset) or ())
        if not has_role(user_of(self.request), get_project(self.request, self.kwargs["pk"]), ADMIN):
            for job in jobs:
                job.report = job.report and job.report | {"notes": []}
        return jobs


class JobDetail(APIView):
    @extend_schema(responses=JobSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(JobSerializer(get_row(request, Job, pk, needs=ADMIN)).data)


class Cancel(APIView):
    @extend_schema(request=None, responses=JobSerializer)
    def post(self, request: Request, pk: int) -> Response:
        job = get_row(request, Job, pk, needs=ADMIN, even_archived=True)
        services.cancel(job)
        return Response(JobSerializer(job).data)


class Retry(APIView):
    @extend_schema(request=None, responses={202: JobSerializer, 409: ErrorSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Start a new job like this failed or cancelled one."""
        job = get_row(request, Job, pk, needs=ADMIN, even_archived=True)
        if not get_job_type(job.kind).must_finish:  # a project is archived while it is deleted
            require_unarchived(job.project)
        return Response(JobSerializer(services.retry(job, user=user_of(request))).data, status=202)


urlpatterns = [
    path("projects/<int:pk>/jobs/", JobList.as_view()),
    path("jobs/<int:pk>/", JobDetail.as_view()),
    path("jobs/<int:pk>/cancel/", Cancel.as_view()),
    path("jobs/<int:pk>/retry/", Retry.as_view()),
]
