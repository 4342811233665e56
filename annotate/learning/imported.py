"""Another system's predictions. They belong to a version that has a source, and no model."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Max, OuterRef, Subquery
from django.dispatch import receiver

from annotate.corpus.editions import text_changed
from annotate.corpus.models import Item, ItemStatus, Prediction
from annotate.corpus.rewriting import Rewriting
from annotate.corpus.signals import corpus_changed, predictions_imported
from annotate.learning.models import ModelVersion
from annotate.learning.retraining import retrain_if_due
from annotate.projects.documents import Json
from annotate.projects.models import Project
from inference.errors import WenmaiError

# It is never shown. It only puts them last where the least confident come first.
CONFIDENCE = 1.0


@receiver(predictions_imported)
def store_predictions(project: Project, labels: Mapping[Item, Json], source: str, **_: Any) -> None:
    """The project and the items are locked."""
    versions = project.model_versions
    version = versions.filter(source=source).first() or versions.create(
        number=versions.aggregate(last=Max("number", default=0))["last"] + 1,
        source=source,
        recipe="",
    )
    _store(project, version, labels)


@receiver(text_changed)
def carry_predictions(project: Project, rewritings: Sequence[Rewriting], **_: Any) -> None:
    """Where the change leaves one incomplete, the project's own model predicts the new text."""
    rules, by_prediction = project.rules, {one.before.prediction_id: one for one in rewritings}
    imported = Prediction.objects.filter(pk__in=[pk for pk in by_prediction if pk])
    carried: dict[ModelVersion, dict[Item, Json]] = defaultdict(dict)
    for prediction in imported.exclude(model_version__source="").select_related("model_version"):
        one = by_prediction[prediction.pk]
        start = rules.start_from(one.before.content, prediction.result_in(project))
        with suppress(WenmaiError):
            labels = rules.clean(one.item.content, one.lasting.carry(start).labels, complete=True)
            carried[prediction.model_version][one.item] = labels
    for version, own in carried.items():
        _store(project, version, own)


def _store(project: Project, version: ModelVersion, labels: Mapping[Item, Json]) -> None:
    rules, items = project.rules, Item.objects.filter(pk__in=[item.pk for item in labels])
    made = Prediction.objects.bulk_create(
        Prediction(
            item=item,
            model_version=version,
            edition=item.edition,
            result=rules.as_result(own),
            scheme_version=project.scheme_version,
        )
        for item, own in labels.items()
    )
    own = Prediction.objects.filter(
        item=OuterRef("pk"), model_version=version, edition=OuterRef("edition")
    )
    items.update(prediction=Subquery(own.values("pk")), confidence=CONFIDENCE)
    items.filter(status=ItemStatus.NEW).update(status=ItemStatus.PREDICTED)
    for item, prediction in zip(labels, made, strict=True):  # the sender may yet save them
        item.prediction, item.confidence = prediction, CONFIDENCE
        if item.status == ItemStatus.NEW:
            item.status = ItemStatus.PREDICTED


@receiver(corpus_changed)
def retrain_after_import(project: Project, **_: Any) -> None:
    """Imported labels count towards the next run, once all of them are in."""
    transaction.on_commit(lambda: retrain_if_due(project), robust=True)
