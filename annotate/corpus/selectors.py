"""Queries about a project's items."""

from collections.abc import Iterator

from django.db.models import QuerySet

from annotate.corpus.models import Item
from annotate.messages import tr
from annotate.projects.models import Project
from inference.errors import WenmaiError

CHUNK = 500  # items that one statement or transaction takes on


def locked(item: Item) -> Item:
    """The item as it is now. Others who write to it wait until this transaction ends.

    SQLite ignores the lock, but runs one writer at a time.
    """
    return Item.objects.select_for_update(no_key=True).get(pk=item.pk)


def finished_items(project: Project) -> QuerySet[Item]:
    return project.items.in_corpus().exclude(final=None).select_related("final").order_by("pk")


def require_finished(project: Project) -> None:
    if not finished_items(project).exists():
        raise WenmaiError(
            tr("Nothing in this project is finished yet: submitted, and reviewed if in dispute.")
        )


def in_chunks(items: QuerySet[Item], size: int = 200) -> Iterator[Item]:
    """Like `iterator()`, but with no cursor left open: on SQLite, that makes writes fail."""
    last = 0
    while chunk := list(items.filter(pk__gt=last).order_by("pk")[:size]):
        yield from chunk
        last = chunk[-1].pk
