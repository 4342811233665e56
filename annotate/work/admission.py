"""Whether a person may submit an item now, and if not, why."""

from typing import Literal

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import Item, SettledBy
from annotate.messages import tr
from annotate.projects.access import REVIEWER, has_role
from annotate.projects.models import MAX_ANNOTATORS
from annotate.work import queue
from annotate.work.models import Assignment
from annotate.work.selectors import proposals, returned, takes_proposals, to_take_over
from annotate.work.tutor.passes import must_practise
from inference.errors import Message

Lock = Literal["reviewed", "taken", "withdrawn", "archived", "unassigned", "unqualified"]

REASONS: dict[Lock, Message] = {
    "reviewed": tr(
        "A reviewer has approved this text, so it can no longer be changed. Ask them to send it "
        "back to you."
    ),
    "taken": tr(
        "Others have this text, and it needs no further answer. Your work can stay as a draft."
    ),
    "withdrawn": tr(
        "This text has been withdrawn. Work on it stays a draft until an admin restores it."
    ),
    "archived": tr("This project is archived."),
    "unassigned": tr("This text is not assigned to you. Your work can stay as a draft."),
    "unqualified": tr("This project's texts open to you once you have passed its practice."),
}


def lock_of(item: Item, user: User, *, has_begun: bool) -> Lock | None:
    """Someone who has saved work has priority over those who only have the item open."""
    if item.project.is_archived:
        return "archived"
    if item.is_withdrawn:
        return "withdrawn"
    if must_practise(item.project, user) and not _is_chosen(item, user):
        return "unqualified"
    if takes_proposals(item):
        # A review compares them with the protected labels, which take one of its places.
        has_room = proposals().filter(item=item).exclude(author=user).count() < MAX_ANNOTATORS - 1
    else:
        has_room = queue.has_room(item, user, browsing=not has_begun)
        if item.settled_by == SettledBy.REVIEW and not (has_room and _may_redo(item, user)):
            return "reviewed"
    if not has_room:
        return "taken"
    return "unassigned" if item.project.assigned_only and not _is_chosen(item, user) else None


def refusal(lock: Lock) -> ConflictError:
    return ConflictError(REASONS[lock])


def require_current(item: Item, edition: int | None) -> None:
    if edition not in (None, item.edition):
        raise ConflictError(tr("The text was corrected after you opened it."))


def _may_redo(item: Item, user: User) -> bool:
    return returned().filter(item=item, author=user).exists() or bool(to_take_over(item, user))


def _is_chosen(item: Item, user: User) -> bool:
    """What they took before the queue was closed stays theirs."""
    taken = item.assignments.filter(user=user, is_browsing=False)
    is_theirs = taken.exclude(state=Assignment.State.SKIPPED).exists()
    return is_theirs or has_role(user, item.project, REVIEWER)
