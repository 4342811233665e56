from django.conf import settings
from django.db import models


class Job(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        SUCCEEDED = "succeeded"
        FAILED = "failed"
        CANCELLED = "cancelled"

    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=20)  # the name of a `JobType`
    params = models.JSONField(default=dict)
    status = models.CharField(max_length=20, choices=Status, default=Status.QUEUED, db_index=True)

    stage = models.CharField(max_length=20, blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    losses = models.JSONField(default=list)
    held_out_losses = models.JSONField(default=list)
    report = models.JSONField(null=True)
    error = models.JSONField(null=True)

    worker = models.CharField(max_length=300, blank=True)
    claim = models.UUIDField(null=True)  # names the run that may write to this row
    crashes = models.PositiveSmallIntegerField(default=0)
    in_hand = models.JSONField(default=list)  # the items being worked on, in case the worker dies
    # While queued, when the doorbell last rang; while running, the last sign of life.
    heartbeat_at = models.DateTimeField(auto_now_add=True)

    # Trying again makes a new job, which names the one that it stands in for.
    retries = models.OneToOneField("self", models.SET_NULL, null=True, related_name="retried_by")
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"job {self.pk} ({self.kind})"


ACTIVE = (Job.Status.QUEUED, Job.Status.RUNNING)
# Apart, so that neither an upload nor pre-annotation waits behind a long job of another type.
QUEUE_NAMES = ("files", "predict", "train", "ask")


def queues_in_use() -> list[str]:
    return [name for name in QUEUE_NAMES if name != "ask" or settings.LANGUAGE_MODEL]


class Worker(models.Model):
    """A process's sign of life. One without queues is a scheduler."""

    name = models.CharField(max_length=300, unique=True)
    queues = models.JSONField()
    device = models.CharField(max_length=200, blank=True)
    heartbeat_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
