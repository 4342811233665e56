"""What the editor shows one person of an item."""

from dataclasses import dataclass, field
from typing import Literal

from annotate.accounts.models import User
from annotate.corpus.models import Item, Prediction, SettledBy
from annotate.projects.access import ADMIN, REVIEWER, has_role
from annotate.projects.documents import Json
from annotate.work import queue
from annotate.work.comments import notes_for
from annotate.work.models import Annotation, Note
from annotate.work.signals import item_opened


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
    item_opened.send(Item, item=item)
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
        labels = project.rules.start_from(item.content, result)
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
