from django.db import models

from annotate.corpus.models import Item, Part


class Release(models.Model):
    """A zip of a project's final work at one time. It never changes."""

    project = models.ForeignKey("projects.Project", models.PROTECT, related_name="releases")
    name = models.CharField(max_length=100)
    job = models.OneToOneField("jobs.Job", models.PROTECT, related_name="release")
    sha256 = models.CharField(max_length=64)
    summary = models.JSONField()  # its manifest, less the lists of files and items
    statistics = models.JSONField(default=dict)  # see `card.count_release`
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint("project", "name", name="releases_named_apart"),)

    def __str__(self) -> str:
        return f"{self.name} of {self.project}"

    @property
    def path(self) -> str:
        """Named by its contents, so that a job that runs twice cannot overwrite it."""
        return f"releases/{self.sha256}.zip"


class ReleasedItem(models.Model):
    """An item that a release holds. Releases of Wenmai 0.1 name theirs in the manifest alone."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="contents")
    item = models.ForeignKey(Item, models.CASCADE, related_name="released")
    part = models.CharField(max_length=5, choices=Part, blank=True)

    def __str__(self) -> str:
        return f"{self.item} in {self.release}"


class ExportFolder(models.Model):
    """What `export_corpus` last wrote to a folder, so that it can tell its own files there."""

    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="+")
    format = models.CharField(max_length=20)
    path = models.TextField()
    subfolders = models.JSONField(default=list)
    # Digests of each file's name and contents. A name may be that of a text that is later erased.
    fingerprints = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.path
