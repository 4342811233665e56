"""Which submitted revisions a person may search, and the record of those that they were shown."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import ItemStatus
from annotate.projects.access import REVIEWER, has_role
from annotate.projects.models import Project
from annotate.work import exposures, item_list
from annotate.work.models import Annotation
from annotate.work.tutor.pool import reserved

ANY = "any"
STATUSES = (ItemStatus.FINISHED.value, ItemStatus.DISPUTED.value, ItemStatus.STARTED.value, ANY)


def searchable(
    project: Project,
    user: User | None,
    *,
    status: str | None = None,
    annotator: int | None = None,
    **filters: Any,
) -> QuerySet[Any]:
    """Their ids. By default the final ones; with an `annotator`, that person's submissions.

    Everyone reads final work, and their own. A reviewer reads the other answers to an item once all
    are in. Without a user, as the command line is, nothing is hidden.
    """
    status = status or (ANY if annotator else ItemStatus.FINISHED)
    items = item_list.matching(project, user, **filters).order_by()
    if user and (hidden := reserved(project, user)):
        items = items.exclude(pk__in=hidden)
    finals = items.filter(final__isnull=False).values("final")
    if status == ItemStatus.FINISHED and not annotator:
        return finals
    if status != ANY:
        items = items.filter(status=status)
    answers = Annotation.objects.filter(item__in=items.values("pk"), submission__isnull=False)
    visible = Q()
    if user:
        visible = Q(author=user)
        if has_role(user, project, REVIEWER):
            visible |= Q(item__status__in=(ItemStatus.DISPUTED, ItemStatus.FINISHED))
    if annotator:
        wanted = Q(author=annotator) & visible
    else:
        wanted = Q(submission__in=finals) | (Q(item__final=None, author__isnull=False) & visible)
    return answers.filter(wanted, is_withheld=False).values("submission")


def record_shown(user: User | None, revisions: Iterable[int]) -> None:
    """Record it. Neither the queue nor the tutor hands them those items afterwards."""
    if user:
        exposures.record_revisions(user, revisions)
