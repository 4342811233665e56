"""Making a project, and changing its settings."""

from django.db import IntegrityError, transaction

from annotate.learning.versions import add_starter
from annotate.projects.models import Project
from inference.errors import WenmaiError

MAX_NAME_LENGTH = 100


def create_project(name: str, *, kind: str, split_units: bool = True) -> Project:
    if not name.strip() or len(name) > MAX_NAME_LENGTH:
        raise WenmaiError(
            f"A project's name has 1 to {MAX_NAME_LENGTH} characters.",
            f"项目名称须为 1 到 {MAX_NAME_LENGTH} 个字符。",
        )
    try:
        with transaction.atomic():
            project = Project.objects.create(name=name, kind=kind, split_units=split_units)
            add_starter(project)
    except IntegrityError:
        raise WenmaiError(
            f"There is already a project named “{name}”.", f"已有名为“{name}”的项目。"
        ) from None
    return project


def set_splitting(project: Project, *, split_units: bool) -> None:
    """A prediction holds both readings, so unstarted items follow at once."""
    project.split_units = split_units
    project.save(update_fields=["split_units"])
