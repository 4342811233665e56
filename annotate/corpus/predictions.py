"""Another system's predictions. They belong to a version that has a source, and no model."""

from collections.abc import Mapping

from django.db.models import Max, OuterRef, Subquery

from annotate.corpus.models import Item, ItemStatus, Prediction
from annotate.projects.documents import Json
from annotate.projects.models import Project

# It is never shown. It only puts them last where the least confident come first.
CONFIDENCE = 1.0


def store_imported(
    project: Project, source: str, labels: Mapping[Item, Json]
) -> dict[Item, Prediction]:
    """Each becomes its item's prediction. Lock the items and, for a new source, the project."""
    versions = project.model_versions
    version = versions.filter(source=source).first() or versions.create(
        number=versions.aggregate(last=Max("number", default=0))["last"] + 1,
        source=source,
        recipe="",
    )
    kind = project.get_kind()
    made = {
        item: Prediction(
            item=item,
            model_version=version,
            edition=item.edition,
            result=kind.as_result(given),
            scheme_version=project.scheme_version,
        )
        for item, given in labels.items()
    }
    Prediction.objects.bulk_create(made.values())
    stored = Prediction.objects.filter(
        item=OuterRef("pk"), model_version=version, edition=OuterRef("edition")
    )
    items = Item.objects.filter(pk__in=[item.pk for item in labels])
    items.update(prediction=Subquery(stored.values("pk")), confidence=CONFIDENCE)
    items.filter(status=ItemStatus.NEW).update(status=ItemStatus.PREDICTED)
    return made
