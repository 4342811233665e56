"""Who may read a text's earlier words.

Words that were masked or rewritten before a person first opened the text are closed to them,
unless they are an admin. Whatever shows an earlier edition, or may quote one, asks here.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

from django.db.models import Exists, OuterRef, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item, TextVersion
from annotate.messages import tr
from annotate.projects.access import ADMIN, has_role
from annotate.projects.corrections import masked, masks_in
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.work.models import Exposure, Revision
from inference.errors import WenmaiError

REWORDING = ("mask", "rewrite", "pseudonymise")  # the others take no words out of a text


class Written(Protocol):
    @property
    def author_id(self) -> int: ...

    text: Any


Comment = TypeVar("Comment", bound=Written)


def _unseen(project: Project, user: User) -> QuerySet[TextVersion]:
    """The editions that had been replaced when the person came to their text, oldest first."""
    if has_role(user, project, ADMIN):
        return TextVersion.objects.none()
    seen = Exposure.objects.filter(
        item=OuterRef("item"), user=user, created_at__lte=OuterRef("replaced_at")
    )
    saved = Revision.objects.filter(
        annotation__item=OuterRef("item"), annotation__author=user, edition__lte=OuterRef("edition")
    )
    versions = TextVersion.objects.filter(~Exists(seen), ~Exists(saved), item__project=project)
    return versions.order_by("edition")


def is_closed(item: Item, user: User, edition: int) -> bool:
    since = _unseen(item.project, user).filter(item=item, edition__gte=edition)
    changes = since.values_list("steps", flat=True)
    return any(step["action"] in REWORDING for steps in changes for step in steps)


def require_open(item: Item, user: User, edition: int) -> None:
    if is_closed(item, user, edition):
        raise WenmaiError(
            tr(
                "Words of this text were changed before you first opened it, so that edition is "
                "closed."
            )
        )


def masks_by_item(project: Project, user: User, items: Iterable[int]) -> dict[int, list[Json]]:
    """What to apply to anything written about these items, before the person reads it."""
    found: dict[int, list[Json]] = defaultdict(list)
    for item, steps in _unseen(project, user).filter(item__in=items).values_list("item", "steps"):
        found[item] += masks_in(steps)
    return found


def as_read_by(item: Item, user: User, comments: Iterable[Comment]) -> list[Comment]:
    """Comments on the item, with the masks applied to other people's. They are not to be saved."""
    found = list(comments)
    masks = masks_by_item(item.project, user, [item.pk])[item.pk] if found and item.edition else []
    for comment in found:
        if comment.author_id != user.pk:
            comment.text = masked(comment.text, masks)
    return found
