"""Finding and locking a project."""

from annotate.config.api import ConflictError
from annotate.messages import tr
from annotate.projects.models import Project
from inference.errors import WenmaiError


def project_named(name: str) -> Project:
    if project := Project.objects.filter(name=name).first():
        return project
    names = ", ".join(Project.objects.values_list("name", flat=True)) or "—"
    raise WenmaiError(
        tr("There is no project named “{name}”. The projects are: {names}", name=name, names=names)
    )


def locked_project(project: Project) -> Project:
    return Project.objects.select_for_update(no_key=True).get(pk=project.pk)


def require_unarchived(project: Project) -> None:
    if project.is_archived:
        raise ConflictError(tr("This project is archived. An admin can reopen it in its settings."))
