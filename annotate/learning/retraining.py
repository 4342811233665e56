"""Starts retraining: at an admin's request, or by itself as work is finished."""

from contextlib import suppress
from typing import Any

from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.jobs import services as jobs
from annotate.jobs.models import Job
from annotate.projects.models import Project
from annotate.projects.selectors import finished_items, locked_project, require_finished

RECIPES = ("fast", "paper")


@transaction.atomic
def start_training(
    project: Project, *, user: User | None, recipe: str | None = None, **changes: Any
) -> Job:
    """The recipe is the active version's by default. `changes` are to its settings."""
    require_finished(project)
    jobs.require_not_training(locked_project(project))
    params = {"recipe": recipe, "changes": changes, "finished": finished_items(project).count()}
    return jobs.enqueue(project, Job.Kind.TRAIN, params=params, user=user)


def retrain_if_due(project: Project) -> None:
    """A run that failed or was cancelled counts, so that it is not started over and over."""
    if not project.retrain_every:
        return
    latest = project.jobs.filter(kind=Job.Kind.TRAIN).order_by("pk").last()
    since = finished_items(project).count() - (latest.params.get("finished", 0) if latest else 0)
    if since >= project.retrain_every:
        with suppress(ConflictError):  # the next item to be finished will ask again
            start_training(project, user=None)
