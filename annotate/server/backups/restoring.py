"""Fills an empty installation from a backup, which may be of an earlier release."""

import json
import logging
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import DataError, IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor

from annotate.accounts.models import User
from annotate.learning.storage import remake
from annotate.messages import tr
from annotate.projects.models import Project
from annotate.server.backups import tables
from annotate.server.backups.checking import damage_in
from annotate.server.backups.writing import FORMAT_VERSION, MANIFEST, SECRET
from inference.errors import WenmaiError
from inference.progress import Progress

DAMAGE = (zipfile.error, zlib.error, EOFError, KeyError, ValueError, DataError, IntegrityError)

logger = logging.getLogger(__name__)


def restore(source: Path, progress: Progress, *, despite_damage: bool = False) -> dict[str, int]:
    """The rows go in last and in one transaction, so a restore that fails can be run again."""
    _require_empty()
    try:
        with zipfile.ZipFile(source) as archive:
            manifest = _check(archive)
            damage = damage_in(archive)
            if (names := ", ".join(damage.lost)) and not despite_damage:
                raise WenmaiError(
                    tr(
                        "It lacks {names}, or holds a damaged copy. Nothing was restored. Use "
                        "another backup, or restore the rest with --despite-damage.",
                        names=names,
                    )
                )
            stored = [name for name in archive.namelist() if name.startswith("files/")]
            for done, name in enumerate(stored, 1):
                with archive.open(name) as member:
                    default_storage.save(name.removeprefix("files/"), File(member))
                progress("import", done, len(stored))
            for folder in damage.starters:
                remake(folder)
            for name in damage.lost:
                logger.warning("%s is missing or damaged", name)
            _load(archive, manifest)
            if SECRET in archive.namelist():
                settings.SECRET_FILE.touch(mode=0o600)
                settings.SECRET_FILE.write_bytes(archive.read(SECRET))
    except WenmaiError as error:
        raise error.at(str(source)) from None
    except DAMAGE as error:
        raise WenmaiError(
            tr(
                "{source} is damaged, or is not a file that `wenmai backup` wrote ({error}).",
                source=source,
                error=error,
            )
        ) from error
    return dict(manifest["rows"])


def _require_empty() -> None:
    present = connection.introspection.table_names()
    if any(m._meta.db_table in present and m.objects.exists() for m in (User, Project)):
        raise WenmaiError(
            tr(
                "This database holds people or projects, and a restore overwrites nothing. Set "
                "WENMAI_HOME or DATABASE_URL to an empty one."
            )
        )


def _check(archive: zipfile.ZipFile) -> Any:
    """Returns the manifest, once nothing in the zip stands in the way."""
    manifest = json.loads(archive.read(MANIFEST))
    known = MigrationExecutor(connection).loader.disk_migrations.keys()
    if manifest["backup_version"] > FORMAT_VERSION or manifest["migrations"].items() - known:
        raise WenmaiError(
            tr(
                "It was made by a later release, {wenmai_version}. Upgrade Wenmai first.",
                wenmai_version=manifest["wenmai_version"],
            )
        )
    for name in archive.namelist():
        if ".." in PurePosixPath(name).parts or "//" in name or "\\" in name:
            raise ValueError(f"{name} leads out of its folder")
    if broken := archive.testzip():
        raise ValueError(f"{broken} fails its checksum")
    return manifest


def _load(archive: zipfile.ZipFile, manifest: Any) -> None:
    """Load the rows into the schema that the backup had. The caller migrates further."""
    targets = list(manifest["migrations"].items())
    executor = MigrationExecutor(connection)
    executor.migrate(targets)
    found = tables.tables_of(executor.loader.project_state(targets).apps)
    tables.load((table, archive.open(f"database/{name}.jsonl")) for name, table in found.items())
