"""An item as one person finds it, to annotate or to review."""

from dataclasses import dataclass, field
from typing import Literal

from annotate.accounts.models import User
from annotate.learning.models import Prediction
from annotate.projects import queue, reviewing
from annotate.projects.access import ADMIN, REVIEWER, has_role
from annotate.projects.finality import answers_to
from annotate.projects.kinds import Json
from annotate.projects.models import Annotation, Item, Note, SettledBy
from annotate.projects.notes import notes_for


@dataclass(frozen=True, kw_only=True)
class Work:
    item: Item
    own: Annotation | None
    labels: Json
    notes: list[Note]
    next_item: int | None
    can_review: bool
    can_edit_content: bool = False
    prediction: Prediction | None = None
    imported: bool = False  # the labels are the imported ones, not yet the person's own
    lock: Literal["reviewed", "taken"] | None = None
    answers: list[Annotation] = field(default_factory=list)
    basis: str | None = None

    @property
    def suggestions(self) -> Json | None:
        return self.item.project.rules.suggest(self.item.content, self.labels)


def open_item(item: Item, user: User) -> Work:
    """What was approved, else their own work, the imported labels or the prediction."""
    project = item.project
    own = item.annotations.filter(author=user, is_review=False).first()
    earlier = own or item.annotations.filter(author=None).first()
    prediction = None if item.is_blind else (own and own.prediction) or item.prediction
    lock: Literal["reviewed", "taken"] | None = None
    if item.final and item.settled_by == SettledBy.REVIEW:
        labels, lock = item.final.labels, "reviewed"
    elif earlier and earlier.latest:
        labels = earlier.latest.labels
    else:
        result = prediction.result if prediction else None
        labels = project.rules.start_from(item.content, result, split_units=project.split_units)
    if not (lock or own or queue.has_room(item, user)):
        lock = "taken"
    return Work(
        item=item,
        own=own,
        labels=labels,
        notes=list(notes_for(item, user).select_related("author", "recipient").order_by("pk")),
        next_item=queue.peek(project, user, besides=item.pk),
        can_review=item.is_answered and has_role(user, project, REVIEWER),
        can_edit_content=has_role(user, project, ADMIN) and not item.annotations.exists(),
        prediction=prediction,
        imported=earlier is not own,
        lock=lock,
    )


def open_review(item: Item, user: User) -> Work:
    """Every answer. The labels are the reviewer's own draft, else the final or the first answer."""
    reviewing.require_answered(item)
    answers = answers_to(item)
    own = item.annotations.filter(author=user, is_review=True).first()
    start = item.final or answers[0].submission
    assert start
    # A draft made before the latest submission would hide what that submission changed.
    if own and own.latest and own.latest.pk > max(reviewing.submissions(item, user), default=0):
        start = own.latest
    return Work(
        item=item,
        own=own,
        labels=start.labels,
        notes=list(item.notes.select_related("author", "recipient").order_by("pk")),
        next_item=reviewing.peek(item.project, user, besides=item.pk),
        can_review=True,
        answers=answers,
        basis=reviewing.basis_of(item, user),
    )
