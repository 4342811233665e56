"""What models made of items."""

from django.db import models
from django.db.models import Q

from annotate.corpus.models.items import Item
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.projects.opinions import Local, Opinion


class Prediction(models.Model):
    """What one model version made of one item. It never changes."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="predictions")
    model_version = models.ForeignKey("learning.ModelVersion", models.PROTECT, related_name="+")
    # If other systems' opinions are weighed in it: the model's own prediction.
    base = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    edition = models.PositiveIntegerField(default=0)  # of the text that it is about
    result = models.JSONField()  # as it was made; `result_in` applies scheme changes
    scheme_version = models.PositiveIntegerField(default=0)  # that it was made under
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                "item", "model_version", "edition", condition=Q(base=None), name="predicted_once"
            ),
        )

    def __str__(self) -> str:
        return f"{self.item} by {self.model_version}"

    def result_in(self, project: Project) -> Json:
        """Under the scheme that its project has now."""
        result: Json = project.relabel(self.result, self.scheme_version)
        return result

    def scoring(self) -> bytes | None:
        """The local model's, without the opinions."""
        stored = StoredScoring.objects.filter(prediction=self.base_id or self.pk).first()
        return bytes(stored.data) if stored else None

    def as_local(self, project: Project) -> Local:
        return Local(self.result_in(project), self.scoring(), self.model_version.folder)

    def opinions_in(self, project: Project) -> list[Opinion]:
        """Those that are weighed in it, with the trust that they had. The most trusted is first."""
        rows = self.weighings.select_related("opinion__model_version").order_by("pk")
        return [
            Opinion(row.opinion.model_version.source, row.opinion.result_in(project), row.trust)
            for row in (rows if self.base_id else ())
        ]


class Weighing(models.Model):
    """Another system's prediction, as evidence in one of the local model's."""

    prediction = models.ForeignKey(Prediction, models.CASCADE, related_name="weighings")
    opinion = models.ForeignKey(Prediction, models.CASCADE, related_name="+")
    trust = models.JSONField()

    def __str__(self) -> str:
        return f"{self.opinion} in {self.prediction}"


class StoredScoring(models.Model):
    """What re-parsing needs of a prediction. It has a row of its own, since it can be megabytes."""

    prediction = models.OneToOneField(Prediction, models.CASCADE, related_name="+")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"scoring of {self.prediction}"
