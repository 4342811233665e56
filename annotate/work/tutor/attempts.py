"""An attempt in the editor: opening it, saving it, and the feedback on it."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotate.config.api import ConflictError
from annotate.corpus.anchors import case_rules
from annotate.corpus.editions import carry, predicted_labels
from annotate.corpus.models import Item, Prediction, StoredScoring
from annotate.corpus.selectors import locked
from annotate.messages import tr
from annotate.projects.agreement import measure, tally_labels
from annotate.projects.cases import Mistake
from annotate.projects.documents import Json
from annotate.projects.rules import ROLE
from annotate.work import admission, exposures, queue
from annotate.work.comments import notes_for
from annotate.work.editor import Submitted, Work
from annotate.work.models import Annotation, Revision
from annotate.work.revisions import STALE, clean_edit
from annotate.work.signals import exercises_chosen
from annotate.work.tutor import passes, pool
from annotate.work.tutor.models import Attempt, Save


@dataclass(frozen=True)
class Feedback:
    score: float  # of the last submission
    first_score: float  # which is the one that counts
    measures: dict[str, float]
    mistakes: list[Mistake]
    labels: Json  # the right ones


def score_of(item: Item, labels: Json) -> dict[str, float]:
    """F in percent, by each of the measures of agreement."""
    kind, right = item.project.get_kind(), item.final_labels or {}
    names = ["span", *dict.fromkeys(name for one in kind.facts(right).values() for name in one)]
    scores = measure([tally_labels(kind, labels, right)]).scores
    if ROLE not in names:  # gold labels from before the scheme had roles
        scores.pop(ROLE, None)
    return dict.fromkeys(names, 0.0) | scores


def _labels(item: Item, save: Save) -> Json:
    return carry(item, item.project.relabel(save.labels, save.scheme_version), save.edition).labels


def _as_revision(item: Item, save: Save) -> Revision:
    """It is never stored. The route answers a save with it, as it does for real work."""
    return Revision(
        annotation=Annotation(item=item),
        number=save.number,
        labels=_labels(item, save),
        edition=item.edition,
        scheme_version=item.project.scheme_version,
        submitted=save.submitted,
        created_at=save.created_at,
    )


def _prediction(item: Item, attempt: Attempt) -> Prediction | None:
    if not (attempt.prediction and attempt.prediction.edition == item.edition):
        attempt.prediction = pool.current_predictions().filter(item=item).first()
        if attempt.prediction:
            attempt.save(update_fields=["prediction"])
        else:
            exercises_chosen.send(Item, project=item.project, items=[item.pk])
    return attempt.prediction


def open_attempt(item: Item, attempt: Attempt) -> Work:
    """The item as if nobody had worked on it."""
    project, user, prediction = item.project, attempt.user, _prediction(item, attempt)
    exposures.record_prediction(item, user, prediction)
    saves = attempt.saves.order_by("number")
    latest, submitted = saves.last(), saves.filter(submitted=True).last()
    start = project.get_kind().start_from(
        item.content, prediction.result_in(project) if prediction else None
    )
    return Work(
        item=item,
        status=pool.shown_status(is_saved=bool(latest), is_submitted=bool(submitted)),
        revision=latest.number if latest else 0,
        seconds=attempt.seconds,
        labels=_labels(item, latest) if latest else start,
        submitted=Submitted(submitted.number, _labels(item, submitted)) if submitted else None,
        notes=list(notes_for(item, user).filter(author=user)),
        next_item=queue.peek(project, user) if attempt.is_check else None,
        can_review=False,
        prediction=prediction,
        lock="archived" if project.is_archived else None,
        is_practice=not attempt.is_check,
    )


@transaction.atomic
def save_attempt(
    item: Item,
    attempt: Attempt,
    *,
    base: int,
    request_id: str,
    labels: Any,
    submit: bool = False,
    edition: int | None = None,
    scheme_version: int | None = None,
    seconds: int = 0,
    **_: Any,
) -> Revision:
    """By the rules of `save_revision`. The first submission is scored."""
    item = locked(item)
    attempt.refresh_from_db()
    if repeated := attempt.saves.filter(request_id=request_id).first():
        return _as_revision(item, repeated)
    admission.require_current(item, edition)
    labels = clean_edit(item, labels, scheme_version, submit=submit)
    if base != attempt.saves.count():
        raise ConflictError(STALE)
    save = attempt.saves.create(
        number=base + 1,
        labels=labels,
        edition=item.edition,
        scheme_version=item.project.scheme_version,
        submitted=submit,
        seconds=max(0, seconds - attempt.seconds),
        request_id=request_id,
    )
    attempt.seconds += save.seconds
    if submit and attempt.score is None:
        attempt.score, attempt.scored_at = fmean(score_of(item, labels).values()), timezone.now()
        if attempt.prediction:
            start = predicted_labels(item, attempt.prediction)
            attempt.model_score = fmean(score_of(item, start).values())
    attempt.save()
    if submit:
        passes.pass_of(item.project, attempt.user)
    return _as_revision(item, save)


def skip_attempt(attempt: Attempt) -> None:
    if not Attempt.objects.filter(pk=attempt.pk, score=None).update(is_skipped=True):
        raise ConflictError(queue.SUBMITTED_ALREADY)


def feedback_on(item: Item, attempt: Attempt) -> Feedback:
    """On the last submission. It shows the gold labels, which is recorded."""
    submitted = attempt.saves.filter(submitted=True).order_by("number").last()
    if not (submitted and item.final and attempt.score is not None):
        raise ConflictError(tr("Feedback comes once you submit."))
    exposures.record_labels(item, attempt.user, item.final)
    given, right = _labels(item, submitted), item.final.labels_in(item.project)
    stored = StoredScoring.objects.filter(prediction=attempt.prediction_id or 0).first()
    mistakes = case_rules(item.project).mistakes(
        item.content, given, right, bytes(stored.data) if stored else None
    )
    measures = score_of(item, given)
    return Feedback(fmean(measures.values()), attempt.score, measures, mistakes, right)
