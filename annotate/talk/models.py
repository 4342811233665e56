from django.conf import settings
from django.db import models

from annotate.corpus.anchors import Anchored

ABOUT = ("node", "head", "passage", "text")


class Thread(Anchored):
    """It is anchored to offsets in the text, so edits of the labels do not move it."""

    about = models.CharField(max_length=10)  # one of ABOUT: what stood there when it began
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    resolved_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"thread of {self.author} on {self.item}"


class Remark(models.Model):
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="remarks")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # Null for whoever is in the thread already or, in its first remark, for the reviewers.
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.author} in {self.thread}"


class Participant(models.Model):
    """Someone whose inbox a thread is in."""

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="participants")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    is_unread = models.BooleanField()

    class Meta:
        constraints = (models.UniqueConstraint("thread", "user", name="takes_part_once"),)

    def __str__(self) -> str:
        return f"{self.user} in {self.thread}"
