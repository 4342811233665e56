from django.db import models
from django.db.models import Q

ORIGINS = ("starter", "trained", "uploaded", "imported", "language_model")


class ModelVersion(models.Model):
    """A project's model at one point of its training: a starter, a trained or an uploaded one."""

    project = models.ForeignKey("projects.Project", models.PROTECT, related_name="model_versions")
    number = models.PositiveIntegerField()
    folder = models.CharField(max_length=100)  # in the file storage, named by its contents
    # The name of another system whose predictions were imported. Such a version has no folder.
    source = models.CharField(max_length=100, blank=True)
    is_language_model = models.BooleanField(default=False)  # that source was asked by Wenmai
    trust = models.JSONField(default=dict)  # a source's, as fitted on finished work
    scores = models.JSONField(default=dict)  # a source's and the local model's, on that work
    # A deleted version has none either. Its row stays, since predictions and figures cite it.
    deleted_folder = models.CharField(max_length=100, blank=True)
    starter = models.CharField(max_length=30, blank=True)  # its name, unless it is the usual one
    is_uploaded = models.BooleanField(default=False)
    is_active = models.BooleanField(default=False)
    parent = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    job = models.OneToOneField("jobs.Job", models.PROTECT, null=True, related_name="+")
    recipe = models.CharField(max_length=20, default="fast")
    settings = models.JSONField(default=dict)  # as in its config.json, the seed among them
    revisions = models.JSONField(default=list)  # the ids of the submissions that it learned from
    opinions_learned = models.JSONField(default=list)  # the ids of items that nobody had annotated
    held_out = models.JSONField(default=list)  # and of those that it was scored on
    comparison = models.JSONField(null=True)  # with the version that was active then
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint("project", "number", name="model_versions_numbered"),
            models.UniqueConstraint("project", condition=Q(is_active=True), name="one_active"),
        )

    def __str__(self) -> str:
        return f"version {self.number} of {self.project}"

    @property
    def is_deleted(self) -> bool:
        return bool(self.deleted_folder)

    @property
    def digest(self) -> str:
        """Of the files that it has, or had."""
        return (self.folder or self.deleted_folder).rpartition("/")[2]

    @property
    def origin(self) -> str:
        """One of ORIGINS."""
        if self.source:
            return "language_model" if self.is_language_model else "imported"
        if self.is_uploaded:
            return "uploaded"
        return "trained" if self.job_id else "starter"


class HeldOutDecision(models.Model):
    """Whether a document is held out. It never changes."""

    project = models.ForeignKey(
        "projects.Project", models.PROTECT, related_name="held_out_decisions"
    )
    document = models.CharField(max_length=64)
    is_held_out = models.BooleanField()

    class Meta:
        constraints = (models.UniqueConstraint("project", "document", name="dealt_once"),)

    def __str__(self) -> str:
        return f"{self.document} of {self.project}"


class AwaitedItem(models.Model):
    """An item that someone opened before it had a prediction."""

    item = models.OneToOneField("corpus.Item", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"awaited {self.item}"


class Failure(models.Model):
    """A model version could not pre-annotate an item."""

    item = models.ForeignKey("corpus.Item", models.CASCADE, related_name="failures")
    model_version = models.ForeignKey(ModelVersion, models.CASCADE, related_name="+")
    tries = models.PositiveSmallIntegerField(default=0)
    reason = models.JSONField()

    class Meta:
        constraints = (models.UniqueConstraint("item", "model_version", name="one_failure_each"),)

    def __str__(self) -> str:
        return f"{self.model_version} failed on {self.item}"
