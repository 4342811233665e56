"""Compares answers as they come in, so that a report need only add up."""

from itertools import combinations
from typing import Any

from django.dispatch import receiver

from annotate.corpus.models import Item
from annotate.reports.agreement import count_changes, tally
from annotate.reports.models import Comparison, Departure
from annotate.work.models import Annotation
from annotate.work.signals import item_settled


@receiver(item_settled)
def record(item: Item, answers: list[Annotation], **_: Any) -> None:
    """Nothing is recorded until all answers are in: "no corrections" would give one away."""
    # Those who correct imported labels start from the same answer, and not from the model's.
    if not (answers and item.is_answered) or item.annotations.filter(author=None).exists():
        return
    project, rules = item.project, item.project.rules
    facts = {
        answer: rules.facts(answer.submission.labels) for answer in answers if answer.submission
    }
    for first, second in combinations(sorted(answers, key=lambda a: a.author_id or 0), 2):
        saw = False if item.is_blind else bool(first.prediction_id and second.prediction_id) or None
        Comparison.objects.get_or_create(
            project=project,
            item=item,
            first=first.author,
            second=second.author,
            defaults={"saw_prediction": saw, "tally": tally(facts[first], facts[second])},
        )
    for answer in answers:
        if prediction := item.prediction if item.is_blind else answer.prediction:
            start = rules.facts(rules.start_from(item.content, prediction.result))
            Departure.objects.update_or_create(
                annotation=answer,
                defaults={
                    "project": project,
                    "model_version_id": prediction.model_version_id,
                    "saw_prediction": not item.is_blind,
                    "corrections": None if item.is_blind else count_changes(start, facts[answer]),
                    "tally": tally(start, facts[answer]),
                },
            )
