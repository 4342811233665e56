from django.conf import settings
from django.db import models

from annotate.corpus.anchors import Anchored
from annotate.projects.models import Project


class Finding(Anchored):
    """A doubtful case. It counts only while the item's final labels have this label there."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    unit = models.PositiveSmallIntegerField(default=0)  # see `Case`
    label = models.CharField(max_length=100)
    proposed = models.CharField(max_length=100)
    scheme_version = models.PositiveIntegerField()  # whose names those two are
    doubt = models.FloatField()
    reasons = models.JSONField()  # see `ranking.Reasons`
    # Once a reviewer has kept it, no audit lists it again.
    kept_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"finding in {self.item}"
