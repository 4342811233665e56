"""Agreement between people: compared as answers come in, so that a report need only add up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import combinations
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from django.db.models import Count, QuerySet
from django.dispatch import receiver

from annotate.accounts.models import User
from annotate.corpus.editions import predicted_labels
from annotate.corpus.metadata import group_of
from annotate.corpus.models import Item, ItemStatus
from annotate.projects.agreement import Agreement, Tally, measure, tally_answers, tally_labels
from annotate.projects.agreement import count_changes as count_changes
from annotate.projects.agreement import tally as tally  # a released migration imports it from here
from annotate.projects.documents import Json
from annotate.reports.models import Comparison, Departure
from annotate.reports.tallies import tallied
from annotate.work.models import Annotation
from annotate.work.signals import item_settled

Key = TypeVar("Key")
REASONS = ("dependent", "waiting", "withdrawn")  # for which a pair is left out


class Pair(NamedTuple):
    item: int
    first: int
    second: int
    saw_prediction: bool | None
    group: str  # the item's value of a metadata key, or else its part
    tally: Tally


def submitted(items: QuerySet[Item]) -> QuerySet[Annotation]:
    """The annotations that annotators have submitted at least once."""
    return Annotation.objects.filter(
        item__in=items, is_review=False, author__isnull=False, submitted_at__isnull=False
    )


def compared_pairs(items: QuerySet[Item], key: str = "") -> list[Pair]:
    """The pairs behind every figure of agreement. A withdrawn item has none."""
    recorded = Comparison.objects.filter(item__in=items.filter(is_withdrawn=False))
    group = group_of(key) if key else "item__part"
    return [Pair(*row) for row in tallied(recorded, *Pair._fields[:-2], group)]


def measure_by(pairs: Iterable[Pair], key: Callable[[Pair], Key]) -> defaultdict[Key, Agreement]:
    """A key that no pair has gives empty figures."""
    tallies = defaultdict(list)
    for pair in pairs:
        tallies[key(pair)].append(pair.tally)
    return defaultdict(lambda: measure([]), {name: measure(one) for name, one in tallies.items()})


class Pairs:
    """All pairs of independent answers, whether their text is finished, flagged or released."""

    def __init__(self, items: QuerySet[Item]) -> None:
        """`items` has the withdrawn ones too, so that their pairs can be counted as left out."""
        self.compared = compared_pairs(items)
        self.left_out: dict[int, Counter[str]] = defaultdict(Counter)  # by item and reason
        compared = {pair[:3] for pair in self.compared}
        for (item, reason), authors in _authors(items).items():
            for pair in combinations(authors, 2):
                if (item, *pair) not in compared:
                    self.left_out[item][reason] += 1

    def summarise(self) -> Json:
        """Overall, with and without the prediction, and for each two people."""
        by_prediction = measure_by(self.compared, attrgetter("saw_prediction"))
        by_people = measure_by(self.compared, attrgetter("first", "second"))
        names = usernames(self.compared)
        left_out = sum(self.left_out.values(), Counter[str]())
        return {
            "overall": measure(pair.tally for pair in self.compared),
            "shown": by_prediction[True],
            "blind": by_prediction[False],
            "left_out": {reason: left_out[reason] for reason in REASONS},
            "pairs": [
                {"people": [names[pk] for pk in people], "agreement": by_people[people]}
                for people in sorted(by_people)
            ],
        }


def usernames(pairs: Iterable[Pair]) -> dict[int, str]:
    people = {pk for pair in pairs for pk in (pair.first, pair.second)}
    return dict(User.objects.filter(pk__in=people).values_list("pk", "username"))


def _authors(items: QuerySet[Item]) -> dict[tuple[int, str], list[int]]:
    """The authors of each item with several answers, by item and reason for leaving out."""
    several = submitted(items).values("item").annotate(count=Count("pk")).filter(count__gt=1)
    answers = submitted(items).filter(item__in=several.values("item")).order_by("author")
    found = defaultdict(list)
    for item, author, is_withdrawn, status in answers.values_list(
        "item", "author", "item__is_withdrawn", "item__status"
    ):
        is_answered = status in (ItemStatus.DISPUTED, ItemStatus.FINISHED)
        reason = "withdrawn" if is_withdrawn else "dependent" if is_answered else "waiting"
        found[item, reason].append(author)
    return found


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
                "tally": tally_answers(item.project.get_kind(), labels[first], labels[second]),
                "scheme_version": item.project.scheme_version,
            },
        )
    for answer, submitted in labels.items():
        _record_departure(item, answer, submitted)


def _record_departure(item: Item, answer: Annotation, submitted: Json) -> None:
    prediction, saw = answer.prediction or item.prediction, answer.prediction_id is not None
    given = answer.submission
    is_carried = given and (given.is_carried or given.scheme_version < item.project.scheme_version)
    if not prediction or (is_carried and Departure.objects.filter(annotation=answer).exists()):
        return
    kind, start = item.project.get_kind(), predicted_labels(item, prediction)
    # The local model is not credited with a draft that an opinion made better.
    source = (
        prediction.weighings.order_by("pk").values_list("opinion__model_version", flat=True).first()
    )
    Departure.objects.update_or_create(
        annotation=answer,
        defaults={
            "project": item.project,
            "model_version_id": source or prediction.model_version_id,
            "saw_prediction": saw,
            "corrections": count_changes(kind.facts(start), kind.facts(submitted)) if saw else None,
            "tally": tally_labels(kind, start, submitted),
            "scheme_version": item.project.scheme_version,
        },
    )
