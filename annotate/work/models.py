"""People's work on items, and who is to do it."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from annotate.corpus.models import Item, Prediction
from annotate.projects.documents import Json
from annotate.projects.models import Project


class Annotation(models.Model):
    """One person's work on one item. Labels imported as finished have no author.

    `states.state_of` names its state, and only the moves of that module change it.
    """

    item = models.ForeignKey(Item, models.PROTECT, related_name="annotations")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    is_review = models.BooleanField(default=False)  # then submitting it approves it
    # The prediction that the person worked from, of those that they were shown.
    prediction = models.ForeignKey(Prediction, models.PROTECT, null=True, related_name="+")
    latest = models.ForeignKey("Revision", models.PROTECT, null=True, related_name="+")
    submission = models.ForeignKey("Revision", models.PROTECT, null=True, related_name="+")
    # A change to protected labels, until a reviewer decides on it.
    proposal = models.ForeignKey("Revision", models.PROTECT, null=True, related_name="+")
    submitted_at = models.DateTimeField(null=True)  # for the first time
    seconds = models.PositiveIntegerField(default=0)  # of activity, but for that on proposals
    # They had been shown nothing of anyone else's when they made the submission.
    is_independent = models.BooleanField(default=True)
    is_returned = models.BooleanField(default=False)  # someone is to redo it
    is_withheld = models.BooleanField(default=False)  # its submission does not count
    recheck = models.JSONField(null=True)  # a Message: what to check after a correction of the text

    class Meta:
        constraints = (
            models.UniqueConstraint("item", "author", "is_review", name="one_annotation_each"),
            models.UniqueConstraint("item", condition=Q(author=None), name="one_imported"),
        )
        indexes = (models.Index(fields=("item",), condition=Q(is_returned=True), name="sent_back"),)

    def __str__(self) -> str:
        return f"{self.item} by {self.author}"


class Revision(models.Model):
    """One save. Revisions are only ever added."""

    annotation = models.ForeignKey(Annotation, models.PROTECT, related_name="revisions")
    number = models.PositiveIntegerField()
    labels = models.JSONField()  # as saved; `labels_in` applies later scheme changes
    scheme_version = models.PositiveIntegerField(default=0)  # that they were saved under
    edition = models.PositiveIntegerField(default=0)  # of the text that the labels are about
    submitted = models.BooleanField()
    is_proposal = models.BooleanField(default=False)  # handed in, for a protected item
    is_carried = models.BooleanField(default=False)  # made by a change of the text, not by a person
    seconds = models.PositiveIntegerField(default=0)  # of activity since the save before
    request_id = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint("annotation", "number", name="revisions_in_one_line"),
            models.UniqueConstraint("annotation", "request_id", name="request_saved_once"),
        )

    def __str__(self) -> str:
        return f"revision {self.number} of {self.annotation}"

    def labels_in(self, project: Project) -> Json:
        """Under the scheme that its project has now."""
        labels: Json = project.relabel(self.labels, self.scheme_version)
        return labels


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
    is_browsing = models.BooleanField(default=False)  # a lease that ends when they open another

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


class Exposure(models.Model):
    """Something that a person was shown of an item, recorded before it is sent to them."""

    class Shown(models.TextChoices):
        TEXT = "text"  # with no prediction
        PREDICTION = "prediction"
        IMPORTED = "imported"  # the labels that were imported as finished
        ANSWERS = "answers"  # someone else's work, or the review
        COMMENT = "comment"  # someone else's, or the work that it was sent back with
        DISPUTE = "dispute"  # that their answer differs from another

    item = models.ForeignKey(Item, models.CASCADE, related_name="exposures")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    shown = models.CharField(max_length=20, choices=Shown)
    prediction = models.ForeignKey(Prediction, models.SET_NULL, null=True, related_name="+")
    revision = models.ForeignKey(Revision, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.shown} of {self.item} to {self.user}"
