"""Making a project, and changing its settings."""

from typing import Any

from django.db import IntegrityError, transaction

from annotate.learning.versions import add_starter
from annotate.projects.dealing import deal_all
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


def configure(project: Project, **settings: Any) -> None:
    """Unstarted items follow at once. A prediction holds both readings of `split_units`."""
    changed = {name for name, value in settings.items() if getattr(project, name) != value}
    for name in changed:
        setattr(project, name, settings[name])
    project.save(update_fields=changed)
    if changed & {"double_percent", "blind_percent"}:
        deal_all(project)
