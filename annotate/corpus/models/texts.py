"""The texts that items used to have."""

from django.db import models

from annotate.corpus.models.items import Item


class TextVersion(models.Model):
    """An item's content before a correction. Revisions of that edition are about this text."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="earlier_texts")
    edition = models.PositiveIntegerField()
    content = models.JSONField()
    replaced_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint("item", "edition", name="one_text_per_edition"),)

    def __str__(self) -> str:
        return f"edition {self.edition} of {self.item}"
