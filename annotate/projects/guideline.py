"""A project's guideline, and its history."""

from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.messages import tr
from annotate.projects.models import GuidelineVersion, Project
from annotate.projects.selectors import locked_project


def current_guideline(project: Project) -> GuidelineVersion:
    """Until one is saved, it is an empty version 0."""
    return project.guidelines.order_by("number").last() or GuidelineVersion(number=0)


@transaction.atomic
def save_guideline(
    project: Project, text: str, *, by: User | None, base: int | None = None
) -> GuidelineVersion:
    """`base` is the version that was edited. Saving the same text again changes nothing."""
    current = current_guideline(locked_project(project))
    if text == current.text:
        return current
    if base not in (None, current.number):
        raise ConflictError(tr("Someone else saved the guideline after you began to edit it."))
    return project.guidelines.create(number=current.number + 1, text=text, author=by)
