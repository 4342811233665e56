"""Shares texts out among people, so that each gets about as much to read."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.access import role_of
from annotate.projects.models import Project
from annotate.work import bulk_log, item_actions, queue, stepwise
from annotate.work.exposures import TELLING
from annotate.work.models import Assignment, Exposure
from inference.errors import WenmaiError


class Share(NamedTuple):
    person: User
    items: list[int]
    size: int


def share_out(
    project: Project, ids: Sequence[int], people: Sequence[int], user: User | None
) -> list[Share]:
    """Fill the texts' free slots. A repeated request fills only those still free."""
    team = list(User.objects.filter(pk__in=people).order_by("pk"))
    if len(team) < len(set(people)) or not all(role_of(person, project) for person in team):
        raise WenmaiError(tr("Name a person in this project."))
    wanted = project.items.in_corpus().filter(pk__in=ids).order_by("-size", "pk")
    longest_first = list(wanted.values_list("pk", flat=True))
    given, sizes = defaultdict[User, list[int]](list), Counter[User]()
    for at in range(0, len(longest_first), stepwise.AT_ONCE):
        with transaction.atomic():
            items = stepwise.lock(longest_first[at : at + stepwise.AT_ONCE])
            for person, theirs in _deal(items, team, sizes).items():
                item_actions.assign(items.filter(pk__in=theirs), person)
                given[person] += theirs
                texts = bulk_log.name_texts(len(theirs), theirs)
                told = {"person": person, "part": "", "slots": 0}
                log.record(project, user, "assign", bulk_log.describe("assign", texts, told))
    return [Share(person, sorted(given[person]), sizes[person]) for person in team]


def _deal(items: QuerySet[Item], team: list[User], sizes: Counter[User]) -> dict[User, list[int]]:
    """Each slot goes to whoever has least so far, and `sizes` counts it.

    Nobody gets a text that they have, have skipped, or have seen someone else's work on.
    """
    has = queue.holders(browsing=False) | Assignment.objects.filter(state=Assignment.State.SKIPPED)
    unfit = {
        pair
        for rows in (has, Exposure.objects.filter(shown__in=TELLING))
        for pair in rows.filter(item__in=items).values_list("item", "user")
    }
    wanting = items.filter(queue.WANTS_WORK, is_withdrawn=False)
    wanting = queue.with_free_slot(wanting, browsing=False)
    dealt = defaultdict(list)
    for pk, size, free in wanting.order_by("-size", "pk").values_list(
        "pk", "size", F("slots") - F("held")
    ):
        fit = (person for person in team if (pk, person.pk) not in unfit)
        for person in sorted(fit, key=sizes.__getitem__)[:free]:
            dealt[person].append(pk)
            sizes[person] += size
    return dealt
