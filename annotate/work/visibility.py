"""Which of an item's revisions a person may read."""

from django.db.models import Q, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item, SettledBy
from annotate.projects.access import REVIEWER, has_role
from annotate.work.models import Revision


def visible_revisions(item: Item, user: User) -> QuerySet[Revision]:
    """Their own, the imported and the approved. A reviewer reads all, once all have answered.

    A reviewer or an admin may be handed an item's second slot, so they wait like anyone else.
    """
    revisions = Revision.objects.filter(annotation__item=item)
    if item.is_answered and has_role(user, item.project, REVIEWER):
        return revisions
    visible = Q(annotation__author=user) | Q(annotation__author=None)
    if item.settled_by == SettledBy.REVIEW:
        visible |= Q(pk=item.final_id)
    return revisions.filter(visible)
