"""A project's log."""

from annotate.accounts.models import User
from annotate.projects.models import Project
from inference.errors import Message


def record(project: Project, user: User | None, action: str, message: Message) -> None:
    """Call it in the transaction that does the thing, so that the log has all and only that."""
    project.events.create(user=user, action=action, message=message)
