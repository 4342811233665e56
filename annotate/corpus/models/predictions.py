"""What models made of items."""

from django.db import models

from annotate.corpus.models.items import Item


class Prediction(models.Model):
    """What one model version made of one item. It never changes."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="predictions")
    model_version = models.ForeignKey("learning.ModelVersion", models.PROTECT, related_name="+")
    edition = models.PositiveIntegerField(default=0)  # of the text that it is about
    result = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint("item", "model_version", "edition", name="predicted_once"),
        )

    def __str__(self) -> str:
        return f"{self.item} by {self.model_version}"


class StoredScoring(models.Model):
    """What re-parsing needs of a prediction. It has a row of its own, since it can be megabytes."""

    prediction = models.OneToOneField(Prediction, models.CASCADE, related_name="+")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"scoring of {self.prediction}"
