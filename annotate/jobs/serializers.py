from functools import cached_property
from typing import Any

from rest_framework import serializers

from annotate.config.api import MessageSerializer, sqlite_lacks_room
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.recovery import served_queues
from annotate.jobs.types import get_job_type, job_type_names
from annotate.messages import tr

WAITS_FOR_SPACE = tr("There is no space left on the disk. This goes on as soon as you free some.")


class NoteSerializer(serializers.Serializer[Any]):
    source = serializers.CharField()  # type: ignore[assignment]
    status = serializers.CharField()
    message = MessageSerializer()


class ReportSerializer(serializers.Serializer[Any]):
    counts = serializers.DictField(child=serializers.IntegerField())
    notes = NoteSerializer(many=True)


class JobSerializer(serializers.ModelSerializer[Job]):
    kind = serializers.ChoiceField(job_type_names(), read_only=True)
    losses = serializers.ListField(child=serializers.FloatField(), help_text="One per epoch.")
    held_out_losses = serializers.ListField(child=serializers.FloatField())
    report = ReportSerializer(allow_null=True)
    error = MessageSerializer(allow_null=True)
    format = serializers.CharField(source="params.format", required=False)
    recipe = serializers.CharField(source="params.recipe", required=False, allow_null=True)
    settings = serializers.DictField(
        source="params.changes", required=False, help_text="Those that a retraining was given."
    )
    no_worker = serializers.SerializerMethodField()
    is_retried = serializers.SerializerMethodField()
    can_cancel = serializers.SerializerMethodField()

    class Meta:
        model = Job
        read_only_fields = ("status", "stage", "done", "total", "created_at", "finished_at")
        fields = (
            *("id", "kind"),
            *read_only_fields,
            *("losses", "held_out_losses", "recipe", "settings"),
            *("report", "error", "format", "no_worker", "is_retried", "can_cancel"),
        )

    def to_representation(self, job: Job) -> dict[str, Any]:
        shown = super().to_representation(job)
        if job.status in ACTIVE and sqlite_lacks_room():  # no worker can write that, or a heartbeat
            shown |= {"error": WAITS_FOR_SPACE, "no_worker": False}
        return shown

    def get_no_worker(self, job: Job) -> bool:
        queue = get_job_type(job.kind).queue
        return job.status == Job.Status.QUEUED and queue not in self._served

    def get_is_retried(self, job: Job) -> bool:
        return hasattr(job, "retried_by")

    def get_can_cancel(self, job: Job) -> bool:
        return job.status in ACTIVE and not get_job_type(job.kind).must_finish

    @cached_property
    def _served(self) -> set[str]:
        return served_queues()


class JobFilterSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(job_type_names(), required=False)
