"""What a process makes sure of before it starts. Each failure says what to set."""

import logging
import os
import uuid

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from kombu.exceptions import OperationalError

from annotate.config import environment
from annotate.config.api import is_disk_full
from annotate.config.celery import app
from annotate.learning.models import ModelVersion
from inference.errors import ModelError

logger = logging.getLogger(__name__)


class SettingError(CommandError):
    """A wrong setting, so the supervisor does not restart the process."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason, returncode=os.EX_CONFIG)


def check_migrated() -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if executor.migration_plan(loader.graph.leaf_nodes()):
        raise SettingError(
            "The database is empty, or of an earlier release. Start `wenmai web` first, which "
            "migrates it, and give this process the same DATABASE_URL."
        )
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise SettingError("The database is of a later release. Upgrade Wenmai on this machine.")


def check_storage() -> None:
    place = environment.text("WENMAI_STORAGE") or settings.MEDIA_ROOT
    folders = ModelVersion.objects.exclude(folder="").values_list("folder", flat=True).distinct()
    try:
        is_ours = not folders or any(default_storage.exists(f"{f}/config.json") for f in folders)
        default_storage.delete(default_storage.save(f"probe-{uuid.uuid4()}", ContentFile(b"")))
    except OSError as error:
        if is_disk_full(error):
            return  # each job that needs space will say so
        raise CommandError(
            f"The file storage {place} cannot be written to ({error}). Check WENMAI_STORAGE and "
            "its permissions. For S3, check AWS_ENDPOINT_URL and the AWS keys."
        ) from error
    if not is_ours:
        raise SettingError(
            f"The file storage {place} lacks the models that the database names. "
            "Set WENMAI_STORAGE to the folder or bucket that belongs with this database."
        )


def check_device() -> str:
    """The name of the one that the models will run on."""
    if environment.text("WENMAI_DEVICE") == "cpu" and not environment.text("WENMAI_PRECISION"):
        return "cpu"  # without the seconds that importing torch takes
    from inference.encoder.device import describe_device

    try:
        return describe_device()
    except ModelError as error:
        raise SettingError(str(error)) from error


def broker() -> str:
    """Its address, without the password. One that is down is no reason not to start."""
    if not environment.text("CELERY_BROKER_URL"):
        return "a folder on this machine"
    with app.connection_for_write() as link:
        try:
            link.ensure_connection(max_retries=0)
        except OperationalError as error:
            logger.warning(
                "The broker cannot be reached (%s). Check CELERY_BROKER_URL. Jobs wait until then.",
                error,
            )
        return link.as_uri()
