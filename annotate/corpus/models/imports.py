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
