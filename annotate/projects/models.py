from django.conf import settings
from django.db import models
from django.db.models import Q

from annotate.projects.kinds import Document, Kind, get_kind


class Project(models.Model):
    name = models.CharField(max_length=100, unique=True)
    kind = models.CharField(max_length=20)
    split_units = models.BooleanField(default=True)  # off where each sentence is one unit already
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Kind:
        return get_kind(self.kind)


class Member(models.Model):
    class Role(models.TextChoices):
        ADMIN = "admin"
        ANNOTATOR = "annotator"

    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = (models.UniqueConstraint("project", "user", name="one_role_per_project"),)

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"


class ItemStatus(models.TextChoices):
    NEW = "new"
    PREDICTED = "predicted"
    STARTED = "started"
    FINISHED = "finished"


class Item(models.Model):
    """One thing to annotate. Its content never changes once someone has worked on it."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="items")
    source = models.TextField()
    stem = models.TextField()
    title = models.TextField()
    size = models.PositiveIntegerField()
    content = models.JSONField()
    edition = models.PositiveIntegerField(default=0)  # how often its content has changed
    original = models.TextField(blank=True)
    metadata = models.JSONField(default=dict)
    digest = models.CharField(max_length=64)  # of the document as it was imported
    # What someone who opens the item now would start from.
    prediction = models.ForeignKey(
        "learning.Prediction", models.PROTECT, null=True, related_name="+"
    )
    # The latest submission, which is the only work that is exported or trained on.
    final = models.ForeignKey("Revision", models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint("project", "digest", name="item_stored_once"),)

    def __str__(self) -> str:
        return self.source

    def to_document(self) -> Document:
        return Document(
            source=self.source,
            stem=self.stem,
            title=self.title,
            size=self.size,
            content=self.content,
            original=self.original,
            labels=self.final.labels if self.final else None,
            metadata=self.metadata,
        )


class Upload(models.Model):
    """Files that an admin is previewing. Nothing of them is an item yet."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    files = models.JSONField()  # each one's name, and its path in the file storage
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"upload {self.pk} to {self.project}"


class Annotation(models.Model):
    """One person's work on one item. Labels imported as finished have no author."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="annotations")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    # The prediction that the person saw when they began.
    prediction = models.ForeignKey(
        "learning.Prediction", models.PROTECT, null=True, related_name="+"
    )
    latest = models.ForeignKey("Revision", models.PROTECT, null=True, related_name="+")
    submission = models.ForeignKey("Revision", models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = (
            models.UniqueConstraint("item", "author", name="one_annotation_per_person"),
            models.UniqueConstraint("item", condition=Q(author=None), name="one_imported"),
        )

    def __str__(self) -> str:
        return f"{self.item} by {self.author}"


class Revision(models.Model):
    """One save. Revisions are only ever added."""

    annotation = models.ForeignKey(Annotation, models.PROTECT, related_name="revisions")
    number = models.PositiveIntegerField()
    labels = models.JSONField()
    submitted = models.BooleanField()
    request_id = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint("annotation", "number", name="revisions_in_one_line"),
            models.UniqueConstraint("annotation", "request_id", name="request_saved_once"),
        )

    def __str__(self) -> str:
        return f"revision {self.number} of {self.annotation}"
