"""What models made of items."""

from django.db import models

from annotate.corpus.models.items import Item
from annotate.projects.documents import Json
from annotate.projects.models import Project


class Prediction(models.Model):
    """What one model version made of one item. It never changes."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="predictions")
    model_version = models.ForeignKey("learning.ModelVersion", models.PROTECT, related_name="+")
    edition = models.PositiveIntegerField(default=0)  # of the text that it is about
    result = models.JSONField()  # as it was made; `result_in` applies scheme changes
    scheme_version = models.PositiveIntegerField(default=0)  # that it was made under
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint("item", "model_version", "edition", name="predicted_once"),
        )

    def __str__(self) -> str:
        return f"{self.item} by {self.model_version}"

    def result_in(self, project: Project) -> Json:
        """Under the scheme that its project has now."""
        result: Json = project.relabel(self.result, self.scheme_version)
        return result


class StoredScoring(models.Model):
    """What re-parsing needs of a prediction. It has a row of its own, since it can be megabytes."""

    prediction = models.OneToOneField(Prediction, models.CASCADE, related_name="+")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"scoring of {self.prediction}"
