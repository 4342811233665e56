"""Making a project, and changing its settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import IntegrityError, transaction

from annotate.accounts.models import User
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.kinds import Kind, all_options, get_kind
from annotate.projects.models import Project
from annotate.projects.rules import Starter
from annotate.projects.selectors import require_unarchived
from annotate.projects.signals import project_created, settings_changed
from inference.errors import WenmaiError
from inference.schemes import Scheme

MAX_NAME_LENGTH = 100
ARCHIVED = tr("Archived the project.")
REOPENED = tr("Reopened the project.")


def create_project(
    name: str,
    *,
    kind: str,
    has_starter: bool = True,
    starter: str = "",
    scheme: Scheme | None = None,
    **options: Any,
) -> Project:
    """`starter` names one of the kind's `other_starters`."""
    if has_starter and starter:
        options = {**_starter_named(get_kind(kind, options=options), starter).options, **options}
    with _under_name(name):
        labels = (scheme or get_kind(kind, options=options).scheme).to_dict()
        project = Project.objects.create(name=name, kind=kind, scheme=labels, options=options)
        project_created.send(Project, project=project, has_starter=has_starter, starter=starter)
    return project


def _starter_named(kind: Kind, name: str) -> Starter:
    if starter := kind.models.other_starters().get(name):
        return starter
    names = ", ".join(kind.models.other_starters()) or "—"
    raise WenmaiError(
        tr(
            "This kind of project has no starter “{name}”. Beside its usual one, it has: {names}",
            name=name,
            names=names,
        )
    )


def configure(project: Project, *, by: User | None = None, **settings: Any) -> None:
    """Change fields of the project and options of its kind. Unstarted items follow at once."""
    options = {name: settings.pop(name) for name in all_options() if name in settings}
    settings["options"] = project.options | options
    settings = _following(project, options) | settings
    changed = {name for name, value in settings.items() if getattr(project, name) != value}
    if changed and "is_archived" not in changed:
        require_unarchived(project)
    old = project.name
    for name in changed:
        setattr(project, name, settings[name])
    with _under_name(new := project.name):
        project.save(update_fields=changed)
        if "name" in changed:
            renamed = tr("Renamed the project from “{old}” to “{new}”.", old=old, new=new)
            log.record(project, by, "rename", renamed)
        if "is_archived" in changed:
            log.record(project, by, "archive", ARCHIVED if project.is_archived else REOPENED)
    settings_changed.send(Project, project=project, changed=changed)


def _following(project: Project, options: dict[str, Any]) -> dict[str, Any]:
    """The usual scheme for the new options, unless the project has edited its scheme."""
    before, after = project.get_kind(), get_kind(project.kind, options=project.options | options)
    for name, option in before.known_options.items():
        if option.fixed and before.options[name] != after.options[name] and project.items.exists():
            raise WenmaiError(option.fixed)
    if before.usual_scheme is after.usual_scheme or before.scheme != before.usual_scheme:
        return {}
    return {"scheme": after.usual_scheme.to_dict()}


@contextmanager
def _under_name(name: str) -> Iterator[None]:
    """A transaction in which a project is saved with this name."""
    if not name.strip() or len(name) > MAX_NAME_LENGTH:
        raise WenmaiError(
            tr("A project's name has 1 to {limit} characters.", limit=MAX_NAME_LENGTH)
        )
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise WenmaiError(tr("There is already a project named “{name}”.", name=name)) from None
