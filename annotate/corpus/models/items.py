"""What there is to annotate."""

import json
from typing import Self

from django.db import models
from django.db.models import Q

from annotate.projects.documents import Document, Json
from annotate.projects.models import Project


class ItemStatus(models.TextChoices):
    NEW = "new"
    PREDICTED = "predicted"
    STARTED = "started"
    DISPUTED = "disputed"
    FINISHED = "finished"


class SettledBy(models.TextChoices):
    IMPORT = "import"
    SINGLE = "single"  # the one answer that was asked for
    AGREEMENT = "agreement"
    REVIEW = "review"


class Part(models.TextChoices):
    TRAIN = "train"
    DEV = "dev"
    TEST = "test"


class Items(models.QuerySet["Item"]):
    def in_corpus(self) -> Self:
        """Those that count in queues, figures, training and releases."""
        return self.filter(is_withdrawn=False)


class Item(models.Model):
    """One thing to annotate."""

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
    # "job:place": an import that runs again knows by it what it stored the first time.
    arrival = models.CharField(max_length=40, blank=True)
    batch = models.ForeignKey("Batch", models.SET_NULL, null=True, related_name="items")
    # A long text is several items. Each has the id of the first, even once that is deleted.
    first_piece = models.BigIntegerField(null=True)
    part = models.CharField(max_length=5, choices=Part, blank=True)
    is_withdrawn = models.BooleanField(default=False)
    is_protected = models.BooleanField(default=False)  # a change is a proposal until approved
    # What someone who opens the item now would start from.
    prediction = models.ForeignKey("Prediction", models.PROTECT, null=True, related_name="+")
    confidence = models.FloatField(null=True)  # that prediction's
    slots = models.PositiveSmallIntegerField(default=1)  # how many people's answers it needs
    is_blind = models.BooleanField(default=False)  # annotated without the prediction
    is_dealt_by_hand = models.BooleanField(default=False)  # the project's shares leave it alone
    # These four follow from the annotations, by `work.final_annotation.settle`.
    status = models.CharField(max_length=20, choices=ItemStatus, default=ItemStatus.NEW)
    settled_by = models.CharField(max_length=20, choices=SettledBy, blank=True)
    label_counts = models.JSONField(default=dict)  # of the final labels as they were saved
    final = models.ForeignKey("work.Revision", models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Items.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint("project", "digest", name="item_stored_once"),)
        # They answer lists, counts and the queue without reading the rows, which hold the texts.
        indexes = (
            models.Index(
                fields=(
                    "project",
                    "id",
                    "status",
                    "slots",
                    "is_blind",
                    "size",
                    "is_withdrawn",
                    "part",
                ),
                name="items_listed",
            ),
            models.Index(
                fields=("project", "id", "final", "is_withdrawn", "is_protected", "part"),
                condition=Q(final__isnull=False),
                name="items_finished",
            ),
            models.Index(
                fields=("project", "first_piece"),
                condition=Q(first_piece__isnull=False),
                name="items_in_pieces",
            ),
            *(
                models.Index(
                    fields=("project", *order),
                    condition=Q(final=None, is_withdrawn=False),
                    name=name,
                )
                for name, order in (
                    ("queue_by_import", ("id", "confidence", "slots")),
                    ("queue_by_chance", ("digest", "confidence", "slots")),
                    ("queue_by_confidence", ("confidence", "id", "slots")),
                )
            ),
        )

    def __str__(self) -> str:
        return self.source

    @property
    def is_answered(self) -> bool:
        """Whether all answers are in. Until then, nobody sees anyone else's work on it."""
        return self.status in (ItemStatus.DISPUTED, ItemStatus.FINISHED)

    @property
    def final_labels(self) -> Json | None:
        return self.final.labels_in(self.project) if self.final else None

    def to_document(self) -> Document:
        return Document(
            source=self.source,
            stem=self.stem,
            title=self.title,
            size=self.size,
            content=self.content,
            original=self.original,
            labels=self.final_labels,
            # Sorted, since SQLite keeps the order of keys and PostgreSQL does not.
            metadata=json.loads(json.dumps(self.metadata, sort_keys=True)),
        )
