"""Which of an item's revisions and predictions a person may read."""

from django.db.models import Q, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item, SettledBy
from annotate.projects.access import REVIEWER, has_role
from annotate.work import exposures
from annotate.work.models import Revision
from annotate.work.tutor.passes import must_practise
from annotate.work.tutor.pool import attempt_at


def visible_revisions(item: Item, user: User) -> QuerySet[Revision]:
    """This person's work, and the imported, approved and protected labels.

    A reviewer or an admin reads all answers, but only once they are in: until then, they may be
    handed the item's second slot.
    """
    revisions = Revision.objects.filter(annotation__item=item)
    if attempt_at(item, user) or must_practise(item.project, user):
        return revisions.filter(annotation__author=user)
    if item.is_answered and has_role(user, item.project, REVIEWER):
        return revisions
    visible = Q(annotation__author=user) | Q(annotation__author=None)
    if item.settled_by == SettledBy.REVIEW or item.is_protected:
        visible |= Q(pk=item.final_id)
    return revisions.filter(visible)


def may_see_prediction(item: Item, user: User, prediction: int) -> bool:
    """If they may, it is recorded as shown to them."""
    found = item.predictions.filter(pk=prediction, edition=item.edition).defer("result").first()
    if not found or exposures.is_blind_for(item, user):
        return False
    exposures.record_prediction(item, user, found)
    return True
