"""The texts that items used to have."""

from django.conf import settings
from django.db import models

from annotate.corpus.models.items import Item


class TextVersion(models.Model):
    """An item's content before a correction. Revisions of that edition are about this text."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="earlier_texts")
    edition = models.PositiveIntegerField()
    content = models.JSONField()
    original = models.TextField(blank=True)
    steps = models.JSONField(default=list)  # that made the next edition of it
    replaced_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    replaced_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint("item", "edition", name="one_text_per_edition"),)

    def __str__(self) -> str:
        return f"edition {self.edition} of {self.item}"


class LaterDigest(models.Model):
    """The digest of a corrected text. `Item.digest` stays the same, since splits use it."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="later_digests")
    digest = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return self.digest
