"""What waits for one person in a project. Counting it takes no slot, and shows them no work."""

from dataclasses import dataclass

from annotate.accounts.models import User
from annotate.projects.access import REVIEWER, has_role
from annotate.projects.models import Project
from annotate.work import queue, review
from annotate.work.comments import open_flags
from annotate.work.models import Assignment
from annotate.work.selectors import returned
from annotate.work.tutor.passes import must_practise
from annotate.work.tutor.pool import hidden_checks

UNFINISHED = (Assignment.State.LEASED, Assignment.State.ASSIGNED)


@dataclass(frozen=True, kw_only=True)
class ToDo:
    returned: int
    held: int
    has_more: bool
    disputed: int
    proposed: int
    flagged: int


def to_do(project: Project, user: User) -> ToDo:
    items, flags = project.items.in_corpus(), open_flags().values("item")
    slots = queue.holders(browsing=False).filter(user=user, state__in=UNFINISHED)
    held = items.filter(pk__in=slots.values("item")).exclude(pk__in=flags)
    # A hidden check must count as the work that it passes for.
    checks = sum(one.slot in UNFINISHED for one in hidden_checks(project, user).values())
    reviews = has_role(user, project, REVIEWER)
    disputed, proposed = (one.count() if reviews else 0 for one in review.waiting(project))
    return ToDo(
        returned=held.filter(pk__in=returned().filter(author=user).values("item")).count(),
        held=held.filter(queue.WANTS_WORK).count() + checks,
        has_more=must_practise(project, user) or queue.peek(project, user) is not None,
        disputed=disputed,
        proposed=proposed,
        flagged=items.filter(pk__in=flags).count() if reviews else 0,
    )
