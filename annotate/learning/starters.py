"""The starters that a project can take up later: a newer one, or one of another recipe."""

from pathlib import Path
from typing import NamedTuple

from django.db import transaction

from annotate.accounts.models import User
from annotate.jobs import services as jobs
from annotate.jobs.models import Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.learning.models import ModelVersion
from annotate.learning.storage import name_of
from annotate.learning.versions import active_version, add_folder, describe_folder
from annotate.messages import tr
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project
from inference.errors import Message, WenmaiError
from inference.folders.header import only_loads
from inference.progress import Progress


class Offer(NamedTuple):
    name: str  # blank for the usual one
    title: Message
    folder: Path
    is_newer: bool  # than the model that the project has in its place


def offers(project: Project) -> list[Offer]:
    """Those that are not among its versions."""
    stored = set(project.model_versions.values_list("folder", flat=True))
    return [one for one in _installed(project) if name_of(one.folder) not in stored]


def _installed(project: Project) -> list[Offer]:
    kind, active = project.get_kind(), active_version(project)
    usual = [("", tr("The usual starter"), folder)] if (folder := kind.models.starter()) else []
    others = [(name, one.title, one.folder) for name, one in kind.models.other_starters().items()]
    is_old = bool(active and is_outdated(active))
    return [Offer(*one, is_newer=is_old and not one[0]) for one in (*usual, *others)]


def is_outdated(version: ModelVersion) -> bool:
    """It still pre-annotates, but cannot be trained onward."""
    return only_loads(version.project.get_kind().models.model_kind, version.settings)


def for_retraining(project: Project, recipe: str) -> Offer | None:
    """The one that a run takes up, since the active version is of another recipe, or outdated.

    A version on another encoder than the starter's is followed by one on that encoder.
    """
    active = active_version(project)
    if not active or (active.recipe == recipe and not is_outdated(active)):
        return None
    for offer in _installed(project):
        header = describe_folder(offer.folder)
        is_like = header["settings"]["encoder"] == active.settings.get("encoder")
        if header["recipe"] == recipe and (is_like or active.recipe != recipe):
            return (
                None
                if only_loads(project.get_kind().models.model_kind, header["settings"])
                else offer
            )
    return None


def version_of_starter(project: Project, offer: Offer, user: User | None) -> ModelVersion:
    """Its version, which is added if the project lacks it."""
    version = ModelVersion(project=project, starter=offer.name, **describe_folder(offer.folder))
    return add_folder(version, offer.folder, user)


def add_and_compare(project: Project, name: str, user: User | None) -> ModelVersion:
    """A job then scores it beside the active version, which stays active."""
    named = {one.name: one for one in _installed(project)}
    if name not in named:
        raise WenmaiError(tr("This project cannot use a starter named “{name}”.", name=name))
    version = version_of_starter(project, named[name], user)
    with transaction.atomic():
        asked = locked_project(project).jobs.filter(kind=COMPARE.name, params__version=version.pk)
        if not (version.is_active or asked.exists()):
            jobs.enqueue(COMPARE, project.pk, params={"version": version.pk}, user=user)
    return version


def _run(job: Job, progress: Progress) -> Report:
    from annotate.learning.runs import compare_starter  # it imports torch

    compare_starter(job.project.model_versions.get(pk=job.params["version"]), progress)
    return Report()


COMPARE = register(JobType(name="compare", queue="train", run=_run))
