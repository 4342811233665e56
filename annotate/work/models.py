"""People's work on items, and who is to do it."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from annotate.corpus.models import Item, Prediction


class Annotation(models.Model):
    """One person's work on one item. Labels imported as finished have no author."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="annotations")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    is_review = models.BooleanField(default=False)  # then submitting it approves it
    # The first prediction that the person saw.
    prediction = models.ForeignKey(Prediction, models.PROTECT, null=True, related_name="+")
    latest = models.ForeignKey("Revision", models.PROTECT, null=True, related_name="+")
    submission = models.ForeignKey("Revision", models.PROTECT, null=True, related_name="+")
    submitted_at = models.DateTimeField(null=True)  # for the first time
    seconds = models.PositiveIntegerField(default=0)  # of activity, as the browser counts it

    class Meta:
        constraints = (
            models.UniqueConstraint("item", "author", "is_review", name="one_annotation_each"),
            models.UniqueConstraint("item", condition=Q(author=None), name="one_imported"),
        )

    def __str__(self) -> str:
        return f"{self.item} by {self.author}"


class Revision(models.Model):
    """One save. Revisions are only ever added."""

    annotation = models.ForeignKey(Annotation, models.PROTECT, related_name="revisions")
    number = models.PositiveIntegerField()
    labels = models.JSONField()
    edition = models.PositiveIntegerField(default=0)  # of the text that the labels are about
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


class Assignment(models.Model):
    """A person's tie to an item. Unless it is skipped or its lease is over, it fills a slot."""

    class State(models.TextChoices):
        LEASED = "leased"
        ASSIGNED = "assigned"  # by an admin, or by sending work back; it does not expire
        SUBMITTED = "submitted"
        SKIPPED = "skipped"

    item = models.ForeignKey(Item, models.CASCADE, related_name="assignments")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    state = models.CharField(max_length=20, choices=State)
    until = models.DateTimeField(null=True)  # when a lease ends

    class Meta:
        constraints = (models.UniqueConstraint("item", "user", name="one_slot_per_person"),)
        indexes = (models.Index(fields=("user", "state"), name="own_queue"),)

    def __str__(self) -> str:
        return f"{self.item} for {self.user}"


class Note(models.Model):
    """A reviewer's comment on work that they send back or, without a recipient, a flag."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="notes")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    text = models.TextField()
    is_open = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.author} on {self.item}"
