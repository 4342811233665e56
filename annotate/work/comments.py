"""Flags, which hold an item out of the queue, and who may read an item's notes."""

from django.db.models import Q, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item
from annotate.projects.access import REVIEWER, has_role
from annotate.work.models import Annotation, Note

MAX_NOTE_LENGTH = 2000


def open_flags() -> QuerySet[Note]:
    return Note.objects.filter(recipient=None, is_open=True)


def flag(item: Item, user: User, *, text: str) -> None:
    """The same comment twice is one flag."""
    if not open_flags().filter(item=item, author=user, text=text).exists():
        item.notes.create(author=user, text=text)


def clear_flags(item: Item, user: User) -> None:
    """Those that the person can see."""
    notes_for(item, user).filter(recipient=None).update(is_open=False)


def notes_for(item: Item, user: User, inherited: Annotation | None = None) -> QuerySet[Note]:
    """A comment may give an answer away, so an annotator reads none of a colleague's.

    One who takes over work that was sent back reads what was said of it.
    """
    flags = Q(recipient=None)
    if not has_role(user, item.project, REVIEWER):
        flags &= Q(author=user)
    recipients = [user.pk, inherited.author_id] if inherited else [user.pk]
    return item.notes.filter(flags | Q(recipient__in=recipients), is_open=True).order_by("pk")
