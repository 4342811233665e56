"""Compares answers as they come in, so that a report need only add up."""

from itertools import combinations
from typing import Any

from django.dispatch import receiver

from annotate.corpus.editions import predicted_labels
from annotate.corpus.models import Item
from annotate.projects.documents import Json
from annotate.reports.agreement import count_changes, tally_labels
from annotate.reports.models import Comparison, Departure
from annotate.work.models import Annotation
from annotate.work.signals import item_settled


@receiver(item_settled)
def record(item: Item, answers: list[Annotation], **_: Any) -> None:
    """Nothing is recorded until all answers are in: "no corrections" would give one away.

    Only independent answers count, so nothing that follows a dispute or a review moves a figure.
    """
    # Those who correct imported labels start from the same answer, and not from the model's.
    if not (answers and item.is_answered) or item.annotations.filter(author=None).exists():
        return
    labels = {
        answer: answer.submission.labels_in(item.project)
        for answer in sorted(answers, key=lambda answer: answer.author_id or 0)
        if answer.submission and answer.is_independent
    }
    for first, second in combinations(labels, 2):
        saw = {answer.prediction_id is not None for answer in (first, second)}
        Comparison.objects.get_or_create(
            project=item.project,
            item=item,
            first=first.author,
            second=second.author,
            defaults={
                "saw_prediction": saw.pop() if len(saw) == 1 else None,
                "tally": tally_labels(item.project.rules, labels[first], labels[second]),
                "scheme_version": item.project.scheme_version,
            },
        )
    for answer, own in labels.items():
        _record_departure(item, answer, own)


def _record_departure(item: Item, answer: Annotation, own: Json) -> None:
    prediction, saw = answer.prediction or item.prediction, answer.prediction_id is not None
    given = answer.submission
    is_carried = given and (given.is_carried or given.scheme_version < item.project.scheme_version)
    if not prediction or (is_carried and Departure.objects.filter(annotation=answer).exists()):
        return
    rules, start = item.project.rules, predicted_labels(item, prediction)
    Departure.objects.update_or_create(
        annotation=answer,
        defaults={
            "project": item.project,
            "model_version_id": prediction.model_version_id,
            "saw_prediction": saw,
            "corrections": count_changes(rules.facts(start), rules.facts(own)) if saw else None,
            "tally": tally_labels(rules, start, own),
            "scheme_version": item.project.scheme_version,
        },
    )
