"""Making a project, and changing its settings."""

from typing import Any

from django.db import IntegrityError, transaction

from annotate.projects.kinds import all_options, get_kind
from annotate.projects.models import Project
from annotate.projects.signals import project_created, settings_changed
from inference.errors import WenmaiError

MAX_NAME_LENGTH = 100


def create_project(name: str, *, kind: str, has_starter: bool = True, **options: Any) -> Project:
    if not name.strip() or len(name) > MAX_NAME_LENGTH:
        raise WenmaiError(
            f"A project's name has 1 to {MAX_NAME_LENGTH} characters.",
            f"项目名称须为 1 到 {MAX_NAME_LENGTH} 个字符。",
        )
    try:
        with transaction.atomic():
            scheme = get_kind(kind).scheme.to_dict()
            project = Project.objects.create(name=name, kind=kind, scheme=scheme, options=options)
            project_created.send(Project, project=project, has_starter=has_starter)
    except IntegrityError:
        raise WenmaiError(
            f"There is already a project named “{name}”.", f"已有名为“{name}”的项目。"
        ) from None
    return project


def configure(project: Project, **settings: Any) -> None:
    """Change fields of the project and options of its kind. Unstarted items follow at once."""
    options = {name: settings.pop(name) for name in all_options() if name in settings}
    settings["options"] = project.options | options
    changed = {name for name, value in settings.items() if getattr(project, name) != value}
    for name in changed:
        setattr(project, name, settings[name])
    project.save(update_fields=changed)
    settings_changed.send(Project, project=project, changed=changed)
