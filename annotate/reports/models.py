from django.conf import settings
from django.db import models


class Comparison(models.Model):
    """Two people's independent answers as they were when both were first in. It never changes.

    Later submissions may follow a reviewer's comment, and are not independent.
    """

    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="+")
    item = models.ForeignKey("corpus.Item", models.CASCADE, related_name="+")
    # The first has the older account.
    first = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    second = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # Null if only one of them was shown a prediction.
    saw_prediction = models.BooleanField(null=True)
    tally = models.JSONField()
    scheme_version = models.PositiveIntegerField(default=0)  # whose names the tally has

    class Meta:
        constraints = (models.UniqueConstraint("item", "first", "second", name="compared_once"),)

    def __str__(self) -> str:
        return f"{self.first} and {self.second} on {self.item}"


class Departure(models.Model):
    """How a person's last independent answer differs from the prediction, seen or not."""

    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="+")
    annotation = models.OneToOneField("work.Annotation", models.CASCADE, related_name="departure")
    model_version = models.ForeignKey("learning.ModelVersion", models.PROTECT, related_name="+")
    saw_prediction = models.BooleanField()
    corrections = models.PositiveIntegerField(null=True)  # only of a prediction that was seen
    tally = models.JSONField()
    scheme_version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"departure of {self.annotation}"
