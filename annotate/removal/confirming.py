"""What cannot be undone is confirmed by typing the project's name."""

from annotate.messages import tr
from annotate.projects.models import Project
from inference.errors import WenmaiError


def require_confirmed(project: Project, typed: str) -> None:
    if typed.strip() != (name := project.name.strip()):
        raise WenmaiError(
            tr("Nothing was deleted. To confirm, give the project’s name: {name}", name=name)
        )
