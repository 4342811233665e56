"""A project's log."""

from django.db.models import QuerySet

from annotate.accounts.models import User
from annotate.projects.models import Event, Project
from inference.errors import Message


def record(project: Project, user: User | None, action: str, message: Message) -> None:
    """Call it in the transaction that makes the change, so that both or neither are stored."""
    project.events.create(user=user, action=action, message=message)


def events_of(project: Project | None) -> QuerySet[Event]:
    """The latest first. With None, those of the projects that have been deleted."""
    return Event.objects.filter(project=project).select_related("user").order_by("-pk")
