"""A project's line of model versions."""

from django.conf import settings
from django.db import transaction

from annotate.jobs.models import Job
from annotate.learning.models import ModelVersion
from annotate.learning.predicting import request_predictions
from annotate.learning.storage import store_model
from annotate.projects.models import Project


def add_starter(project: Project) -> None:
    folder = store_model(settings.STARTER_MODELS[project.kind])
    project.model_versions.create(number=1, folder=folder, is_active=True)


@transaction.atomic
def add_version(parent: ModelVersion, *, folder: str, job: Job, revisions: list[int]) -> None:
    """A job that runs twice still makes one version."""
    versions = _locked(parent.project).model_versions
    versions.get_or_create(
        job=job,
        defaults={
            "number": versions.latest("number").number + 1,
            "folder": folder,
            "parent": parent,
            "revisions": revisions,
        },
    )


@transaction.atomic
def activate(version: ModelVersion) -> None:
    """Use this version from now on, and pre-annotate the unstarted items with it."""
    _locked(version.project).model_versions.update(is_active=False)
    version.is_active = True
    version.save(update_fields=["is_active"])
    request_predictions(version.project)


def _locked(project: Project) -> Project:
    return Project.objects.select_for_update(no_key=True).get(pk=project.pk)
