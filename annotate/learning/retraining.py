"""Starts retraining: at an admin's request, or by itself as work is finished."""

from collections import Counter
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import Item, Part
from annotate.corpus.selectors import finished_items, in_chunks, require_finished
from annotate.corpus.signals import corpus_changed
from annotate.jobs import services as jobs
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.learning import comparison
from annotate.learning.examples import as_annotated
from annotate.learning.groups import RESERVED
from annotate.learning.heldout import all_held_out, divide
from annotate.learning.refusals import no_such_setting, require_learner, require_recipe
from annotate.learning.versions import usual_recipe
from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project
from annotate.work.signals import item_settled
from inference.errors import WenmaiError
from inference.progress import Progress


@transaction.atomic
def start_training(
    project: Project,
    *,
    user: User | None,
    recipe: str | None = None,
    opinions: bool = False,
    **changes: Any,
) -> Job:
    """The recipe is the active version's by default. `changes` are to its settings.

    With `opinions`, it first learns from other systems' on the texts that nobody has annotated.
    """
    params = _params(project, recipe, changes) | {"opinions": opinions}
    return jobs.enqueue(TRAIN, project.pk, params=params, user=user)


def preview_training(project: Project, recipe: str | None = None) -> Json:
    """What a run that began now would find, learn from and be judged on."""
    items = list(map(as_annotated, in_chunks(finished_items(project))))
    division = divide(project, items, recipe, keep=False)
    part, judged = next(iter(division.held_out.items()))
    counts = Counter(item.part for item in items)
    return {part or "none": counts[part] for part in (*Part.values, "")} | {
        "taught": len(division.taught),
        "part": part,
        "documents": division.count_fair(judged),
        "needed": comparison.MIN_DOCUMENTS,
        "seen": len(set(judged) - division.fair),
    }


@receiver(item_settled)
def retrain_after_save(item: Item, **_: Any) -> None:
    if item.final:
        # The save stands, even if this fails.
        transaction.on_commit(lambda: retrain_if_due(item.project), robust=True)


@receiver(corpus_changed)
def retrain_after_import(project: Project, **_: Any) -> None:
    """Imported labels count towards the next run, once all of them are in."""
    transaction.on_commit(lambda: retrain_if_due(project), robust=True)


def retrain_if_due(project: Project) -> None:
    """Counts from the last run, even a failed one, so that a failing run is not repeated."""
    if not project.retrain_every:
        return
    latest = project.jobs.filter(kind=TRAIN.name).order_by("pk").last()
    since = finished_items(project).count() - (latest.params.get("finished", 0) if latest else 0)
    if since >= project.retrain_every:
        with suppress(WenmaiError):  # the next item to be finished will ask again
            start_training(project, user=None)


def is_training(project: Project) -> bool:
    return project.jobs.filter(kind=TRAIN.name, status__in=ACTIVE).exists()


def _params(project: Project, recipe: str | None, changes: Json) -> Json:
    require_learner(project.get_kind())
    require_recipe(project.get_kind(), recipe)
    require_finished(project)
    if not finished_items(project).exclude(part__in=RESERVED).exists():
        raise all_held_out()
    if "tuned_layers" in changes and (used := recipe or usual_recipe(project)) != "paper":
        raise no_such_setting(used, "tuned_layers")
    if is_training(locked_project(project)):
        raise ConflictError(tr("This project is already retraining."))
    return {"recipe": recipe, "changes": changes, "finished": finished_items(project).count()}


def _retry_params(job: Job) -> Json:
    """The same settings, on what is finished now."""
    params = _params(job.project, job.params.get("recipe"), job.params.get("changes", {}))
    return params | {"opinions": job.params.get("opinions", False)}


def _run(job: Job, progress: Progress) -> Report:
    from annotate.learning.runs import run_training  # it imports torch

    return run_training(job, progress)


TRAIN = register(JobType(name="train", queue="train", run=_run, retry_params=_retry_params))
