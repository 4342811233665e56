from django.db import models


class Release(models.Model):
    """A zip of a project's final work at one time. It never changes."""

    project = models.ForeignKey("projects.Project", models.PROTECT, related_name="releases")
    name = models.CharField(max_length=100)
    job = models.OneToOneField("jobs.Job", models.PROTECT, related_name="release")
    sha256 = models.CharField(max_length=64)
    summary = models.JSONField()  # its manifest, less the lists of files and items
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint("project", "name", name="releases_named_apart"),)

    def __str__(self) -> str:
        return f"{self.name} of {self.project}"

    @property
    def path(self) -> str:
        """Named by its contents, so that a job that runs twice cannot overwrite it."""
        return f"releases/{self.sha256}.zip"
