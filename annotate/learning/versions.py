"""A project's line of model versions."""

import json
from pathlib import Path
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from annotate.learning.models import ModelVersion
from annotate.learning.predicting import request_predictions
from annotate.learning.storage import store_model
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project
from annotate.projects.signals import project_created


def describe_folder(folder: Path) -> Json:
    """Store a model folder, and return what a version records of it."""
    stored = store_model(folder)
    header = json.loads((folder / "config.json").read_bytes())
    return {"folder": stored, "recipe": header["recipe"], "settings": header["settings"]}


@receiver(project_created)
def add_starter(project: Project, has_starter: bool, starter: str, **_: Any) -> None:
    rules = project.rules
    if has_starter and (
        folder := rules.other_starters()[starter].folder if starter else rules.starter()
    ):
        project.model_versions.create(number=1, is_active=True, **describe_folder(folder))


@transaction.atomic
def add_version(version: ModelVersion) -> ModelVersion:
    """A job that runs twice still makes one version."""
    project = locked_project(version.project)
    if made := project.model_versions.filter(job=version.job).first():
        return made
    version.number = project.model_versions.latest("number").number + 1
    version.save()
    scores = version.comparison
    # Its verdict says nothing about a version that was activated since.
    is_current = project.model_versions.get(is_active=True).number == scores["against"]
    if project.activate_better and is_current and scores["verdict"] == "better":
        activate(version)
    return version


@transaction.atomic
def activate(version: ModelVersion) -> None:
    """Use this version from now on, and pre-annotate the unstarted items with it."""
    locked_project(version.project).model_versions.update(is_active=False)
    version.is_active = True
    version.save(update_fields=["is_active"])
    request_predictions(version.project)
