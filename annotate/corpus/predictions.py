"""Other systems' predictions, or opinions. Each belongs to a version with a source and no model."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Max, OuterRef, Q, Subquery

from annotate.corpus.models import Item, ItemStatus, Prediction
from annotate.projects.documents import Json
from annotate.projects.models import Project

# It is never shown. It only puts them last where the least confident come first.
CONFIDENCE = 1.0


def source_named(project: Project, name: str, *, is_language_model: bool = False) -> Any:
    """A `ModelVersion`, which is made if need be. Lock the project."""
    versions, source = (
        project.model_versions,
        {"source": name, "is_language_model": is_language_model},
    )
    return versions.filter(**source).first() or versions.create(
        number=versions.aggregate(last=Max("number", default=0))["last"] + 1, recipe="", **source
    )


def add_opinions(
    project: Project, source: Any, labels: Mapping[Item, Json]
) -> dict[Item, Prediction]:
    """On locked items. An opinion is an unstarted item's draft until the model predicts it."""
    kind = project.get_kind()
    made = {
        item: Prediction(
            item=item,
            model_version=source,
            edition=item.edition,
            result=kind.as_result(given),
            scheme_version=project.scheme_version,
        )
        for item, given in labels.items()
    }
    Prediction.objects.bulk_create(made.values())
    stored = Prediction.objects.filter(
        item=OuterRef("pk"), model_version=source, edition=OuterRef("edition")
    )
    Item.objects.filter(
        Q(prediction=None) | Q(prediction__model_version__source__gt=""),
        pk__in=[item.pk for item in labels],
        status__in=(ItemStatus.NEW, ItemStatus.PREDICTED),
    ).update(
        prediction=Subquery(stored.values("pk")), confidence=CONFIDENCE, status=ItemStatus.PREDICTED
    )
    return made
