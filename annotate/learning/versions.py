"""A project's line of model versions."""

import json
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.dispatch import receiver

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.learning.models import ModelVersion
from annotate.learning.predicting import request_predictions
from annotate.learning.storage import storing
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project, require_unarchived
from annotate.projects.signals import project_created, settings_changed
from inference.discourse.config import require_unit, serves, unit_of
from inference.errors import Message


def active_version(project: Project) -> ModelVersion | None:
    return project.model_versions.filter(is_active=True).first()


def usual_recipe(project: Project) -> str:
    return active.recipe if (active := active_version(project)) else "fast"


def describe_folder(folder: Path) -> Json:
    """What a version records of a model folder."""
    header = json.loads((folder / "config.json").read_bytes())
    return {"recipe": header["recipe"], "settings": header["settings"]}


def require_files(version: ModelVersion) -> None:
    number, source = version.number, version.source
    if source:
        raise ConflictError(
            tr(
                "Version {number} is the imported predictions of “{source}”, and has no model.",
                number=number,
                source=source,
            )
        )
    if version.is_deleted:
        raise ConflictError(tr("Version {number} has been deleted.", number=number))


@receiver(project_created)
def add_starter(project: Project, has_starter: bool, starter: str, **_: Any) -> None:
    kind = project.get_kind()
    if not has_starter:
        return
    if folder := kind.models.other_starters()[starter].folder if starter else kind.models.starter():
        with storing(folder) as stored, transaction.atomic():
            project.model_versions.create(
                number=1, is_active=True, folder=stored, starter=starter, **describe_folder(folder)
            )


@receiver(settings_changed)
@transaction.atomic
def follow_unit(project: Project, changed: set[str], **_: Any) -> None:
    """A project without texts may change its unit, and then takes that unit's starter."""
    active = active_version(project) if "options" in changed else None
    if not active or serves(unit_of(active.settings), unit_of(project.get_kind().options)):
        return
    folder = project.get_kind().models.starter()
    assert folder
    with storing(folder) as stored:
        version = active
        if active.origin != "starter" or project.model_versions.count() > 1:
            project.model_versions.update(is_active=False)
            version = ModelVersion(project=project, number=_next_number(project), is_active=True)
        vars(version).update(folder=stored, starter="", **describe_folder(folder))
        version.save()


def _next_number(project: Project) -> int:
    return int(project.model_versions.aggregate(last=Max("number", default=0))["last"]) + 1


def append(version: ModelVersion, user: User | None) -> None:
    """Add a new version to a locked project. One without a model takes it up at once."""
    project = version.project
    version.number = _next_number(project)
    version.save()
    log.record(project, user, "train" if version.job else "upload_model", _arrival(version))
    if not active_version(project):
        activate(version, user)


def add_folder(version: ModelVersion, folder: Path, user: User | None) -> ModelVersion:
    """Store the folder as this version. If the project has it already, that version is given."""
    project = version.project
    with storing(folder) as version.folder, transaction.atomic():
        require_unarchived(locked_project(project))
        if same := project.model_versions.filter(folder=version.folder).first():
            return same
        append(version, user)
    return version


@transaction.atomic
def add_trained(version: ModelVersion) -> ModelVersion:
    """A job that runs twice still makes one version."""
    project = locked_project(version.project)
    if made := project.model_versions.filter(job=version.job).first():
        return made
    assert version.job
    append(version, user := version.job.created_by)
    scores, active = version.comparison, active_version(project)
    # The comparison is void if another version was activated since.
    is_current = scores and active and active.number == scores["against"]
    if project.activate_better and is_current and scores["verdict"] == "better":
        activate(version, user, by_itself=True)
    return version


@transaction.atomic
def activate(version: ModelVersion, user: User | None = None, *, by_itself: bool = False) -> None:
    """Use this version from now on, and pre-annotate the unstarted items with it."""
    project = locked_project(version.project)
    version.refresh_from_db()
    require_files(version)
    require_unit(unit_of(version.settings), unit_of(project.get_kind().options))
    if not version.is_active:
        project.model_versions.update(is_active=False)
        version.is_active = True
        version.save(update_fields=["is_active"])
        log.record(project, user, "activate", _activation(version.number, by_itself=by_itself))
    request_predictions(project)


def _arrival(version: ModelVersion) -> Message:
    number, count = version.number, len(version.revisions)
    if version.origin == "starter":
        return tr("Added a starter as model version {number}.", number=number)
    if version.is_uploaded:
        return tr("Uploaded model version {number}.", number=number)
    return tr("Trained model version {number}. Texts: {count}.", number=number, count=count)


def _activation(number: int, *, by_itself: bool) -> Message:
    if by_itself:
        return tr(
            "Model version {number} was better, and so became active by itself.", number=number
        )
    return tr("Activated model version {number}.", number=number)
