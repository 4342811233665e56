from django.db import models
from django.db.models import Q


class ModelVersion(models.Model):
    """A project's model at one point of its training. Version 1 is the starter model."""

    project = models.ForeignKey("projects.Project", models.PROTECT, related_name="model_versions")
    number = models.PositiveIntegerField()
    folder = models.CharField(max_length=100)  # in the file storage, named by its contents
    is_active = models.BooleanField(default=False)
    parent = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    job = models.OneToOneField("jobs.Job", models.PROTECT, null=True, related_name="+")
    recipe = models.CharField(max_length=20, default="fast")
    settings = models.JSONField(default=dict)  # as in its config.json, the seed among them
    revisions = models.JSONField(default=list)  # the ids of the submissions that it learned from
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


class Side(models.Model):
    """Whether a document is held out. It never changes."""

    project = models.ForeignKey("projects.Project", models.PROTECT, related_name="sides")
    document = models.CharField(max_length=64)
    is_held_out = models.BooleanField()

    class Meta:
        constraints = (models.UniqueConstraint("project", "document", name="dealt_once"),)

    def __str__(self) -> str:
        return f"{self.document} of {self.project}"


class Awaited(models.Model):
    """An item that someone opened before it had a prediction."""

    item = models.OneToOneField("projects.Item", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"awaited {self.item}"


class Failure(models.Model):
    """A model version could not pre-annotate an item."""

    item = models.ForeignKey("projects.Item", models.CASCADE, related_name="failures")
    model_version = models.ForeignKey(ModelVersion, models.CASCADE, related_name="+")
    tries = models.PositiveSmallIntegerField(default=0)
    reason = models.JSONField()

    class Meta:
        constraints = (models.UniqueConstraint("item", "model_version", name="one_failure_each"),)

    def __str__(self) -> str:
        return f"{self.model_version} failed on {self.item}"


class Prediction(models.Model):
    """What one model version made of one item. It never changes."""

    item = models.ForeignKey("projects.Item", models.PROTECT, related_name="predictions")
    model_version = models.ForeignKey(ModelVersion, models.PROTECT, related_name="+")
    result = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint("item", "model_version", name="predicted_once"),)

    def __str__(self) -> str:
        return f"{self.item} by {self.model_version}"


class StoredScoring(models.Model):
    """What re-parsing needs of a prediction. It has a row of its own, since it can be megabytes."""

    prediction = models.OneToOneField(Prediction, models.CASCADE, related_name="+")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"scoring of {self.prediction}"
