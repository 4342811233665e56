"""Deletes a version's files. Its record stays, and so do the predictions that it made."""

from functools import partial

from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.learning.models import ModelVersion
from annotate.learning.retraining import is_training
from annotate.learning.storage import delete_unless_used
from annotate.learning.versions import require_files
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.selectors import locked_project


@transaction.atomic
def delete_version(version: ModelVersion, user: User | None) -> None:
    """The files are deleted after the commit. A repeat removes any that an error left."""
    project, number = locked_project(version.project), version.number
    version.refresh_from_db()
    if not version.is_deleted:
        require_files(version)
        if version.is_active:
            raise ConflictError(
                tr("Version {number} is in use. Activate another one first.", number=number)
            )
        if is_training(project):
            raise ConflictError(
                tr(
                    "A retraining is under way, and may need this version. Wait for it, or cancel "
                    "it."
                )
            )
        version.folder, version.deleted_folder = "", version.folder
        version.save(update_fields=["folder", "deleted_folder"])
        deleted = tr("Deleted model version {number}.", number=number)
        log.record(project, user, "delete_model", deleted)
    transaction.on_commit(partial(delete_unless_used, version.deleted_folder))
