"""How items come in."""

from django.conf import settings
from django.db import models

from annotate.projects.models import Project


class Upload(models.Model):
    """Files that an admin is previewing. Nothing of them is an item yet."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    files = models.JSONField()  # each one's name, and its path in the file storage
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"upload {self.pk} to {self.project}"


class Batch(models.Model):
    """One import, by a job or by the command line, which can be undone as a whole."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="batches")
    job = models.OneToOneField("jobs.Job", models.SET_NULL, null=True, related_name="batch")
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"import {self.pk} to {self.project}"


class Addition(models.Model):
    """What an import gave to an item that was there before."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="additions")
    item = models.ForeignKey("Item", models.CASCADE, related_name="+")
    has_labels = models.BooleanField(default=True)
    # Null if they came as finished work.
    prediction = models.ForeignKey("Prediction", models.CASCADE, null=True, related_name="+")
    arrival = models.CharField(max_length=40, blank=True)  # as an item's
    part = models.CharField(max_length=5, blank=True)
    protects = models.BooleanField(default=False)
    replaces_original = models.BooleanField(default=False)
    earlier_original = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"addition to {self.item} by {self.batch}"


class Omissions(models.Model):
    """What was left out of an item's text when it was imported."""

    item = models.OneToOneField("Item", models.CASCADE, primary_key=True, related_name="+")
    pieces = models.JSONField()

    def __str__(self) -> str:
        return f"left out of {self.item}"
