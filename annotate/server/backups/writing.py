"""Makes a backup, while people work."""

import json
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from annotate.config.storage import walk
from annotate.messages import tr
from annotate.server.backups import tables
from annotate.server.backups.drafts import drafting
from inference.errors import WenmaiError
from inference.progress import Progress

FORMAT_VERSION = 1
MANIFEST, SECRET = "backup.json", "secret-key"
DISPOSABLE = ("encodings", "checkpoints")


def back_up(target: Path, progress: Progress) -> dict[str, int]:
    """Returns how many rows each table had. The zip appears whole, readable by its owner alone."""
    with (
        drafting(target) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        with tables.snapshot():
            migrations, rows = _add_tables(archive, progress)
        # A file is stored before the row that names it, and never changes.
        for done, name in enumerate(_stored_files(), 1):
            _add_file(archive, name)
            progress("export", done, 0)
        if settings.SECRET_FILE.exists():
            archive.write(settings.SECRET_FILE, SECRET)
        manifest = {
            "backup_version": FORMAT_VERSION,
            "wenmai_version": version("wenmai"),
            "created_at": timezone.now().isoformat(timespec="seconds"),
            "migrations": migrations,
            "rows": rows,
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return rows


def _add_tables(
    archive: zipfile.ZipFile, progress: Progress
) -> tuple[dict[str, str], dict[str, int]]:
    """It migrates nothing, so a newer Wenmai can back a database up before it upgrades it."""
    loader = MigrationLoader(connection)
    latest = dict(sorted(loader.applied_migrations))
    if "projects" not in latest or loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise WenmaiError(
            tr("The database is empty, or of a later release. Check WENMAI_HOME and DATABASE_URL.")
        )
    found, rows = tables.tables_of(loader.project_state(list(latest.items())).apps), {}
    for done, (name, table) in enumerate(found.items(), 1):
        rows[name] = table._default_manager.count()
        with archive.open(f"database/{name}.jsonl", "w", force_zip64=True) as member:
            member.writelines(tables.dump(table))
        progress("export", done, len(found))
    return latest, rows


def _stored_files() -> Iterator[str]:
    folders: list[str] = []
    with suppress(FileNotFoundError):  # nothing was ever stored
        folders = default_storage.listdir("")[0]
    for folder in sorted(set(folders).difference(DISPOSABLE, ["lost+found"])):
        yield from walk(folder)


def _add_file(archive: zipfile.ZipFile, name: str) -> None:
    with (
        suppress(FileNotFoundError),  # an upload that was discarded just now
        default_storage.open(name) as file,
        archive.open(f"files/{name}", "w", force_zip64=True) as member,
    ):
        shutil.copyfileobj(file, member)
