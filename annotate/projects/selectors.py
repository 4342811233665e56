"""Finding and locking a project."""

from annotate.config.api import ConflictError
from annotate.projects.models import Project
from inference.errors import WenmaiError


def project_named(name: str) -> Project:
    if project := Project.objects.filter(name=name).first():
        return project
    names = ", ".join(Project.objects.values_list("name", flat=True)) or "—"
    raise WenmaiError(
        f"There is no project named “{name}”. The projects are: {names}",
        f"没有名为“{name}”的项目。现有项目：{names}",
    )


def locked_project(project: Project) -> Project:
    return Project.objects.select_for_update(no_key=True).get(pk=project.pk)


def require_unarchived(project: Project) -> None:
    if project.is_archived:
        raise ConflictError(
            "This project is archived. An admin can reopen it in its settings.",
            "该项目已归档。管理员可在项目设置中重新启用。",
        )
