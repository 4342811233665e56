"""What cannot be undone is confirmed by typing the project's name."""

from annotate.projects.models import Project
from inference.errors import WenmaiError


def require_confirmed(project: Project, typed: str) -> None:
    if typed.strip() != (name := project.name.strip()):
        raise WenmaiError(
            f"Nothing was deleted. To confirm, give the project’s name: {name}",
            f"未删除任何内容。如要确认，请输入项目名称：{name}",
        )
