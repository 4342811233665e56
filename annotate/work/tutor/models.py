"""Nothing here is an annotation, so none of it is counted, exported or trained on."""

from django.conf import settings
from django.db import models

from annotate.corpus.models import Item, Prediction
from annotate.projects.models import Project


class Attempt(models.Model):
    """One person's work on a gold item, whose labels they have not been shown."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    is_check = models.BooleanField()  # it looks like any item of the queue, and gets no feedback
    is_skipped = models.BooleanField(default=False)
    prediction = models.ForeignKey(Prediction, models.SET_NULL, null=True, related_name="+")
    seconds = models.PositiveIntegerField(default=0)
    # In percent, of the first submission, and of the prediction that it began as.
    score = models.FloatField(null=True)
    model_score = models.FloatField(null=True)
    scored_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint("item", "user", name="attempted_once"),)

    def __str__(self) -> str:
        return f"attempt of {self.user} at {self.item}"


class Save(models.Model):
    """What a revision is to an annotation."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="saves")
    number = models.PositiveIntegerField()
    labels = models.JSONField()
    edition = models.PositiveIntegerField()
    scheme_version = models.PositiveIntegerField()
    submitted = models.BooleanField()
    seconds = models.PositiveIntegerField(default=0)  # of activity since the save before
    request_id = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint("attempt", "number", name="saves_in_one_line"),)

    def __str__(self) -> str:
        return f"save {self.number} of {self.attempt}"


class Pass(models.Model):
    """The queue is open to this person, whatever the pass mark becomes."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    is_granted = models.BooleanField(default=False)  # by a lead, and not earned

    class Meta:
        constraints = (models.UniqueConstraint("project", "user", name="passed_once"),)

    def __str__(self) -> str:
        return f"pass of {self.user} in {self.project}"
