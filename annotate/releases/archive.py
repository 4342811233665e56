"""A release's zip: writing it, and reading it back from the storage."""

import hashlib
import json
import time
import zipfile
from collections.abc import Iterable
from typing import IO

from django.core.files.storage import default_storage

from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.releases import card, manifest
from annotate.releases.exporting import Export
from annotate.releases.hub import DataFiles, write_header
from annotate.releases.models import Release
from inference.errors import WenmaiError

QUOTED = tr(
    "The description or a label's definition quotes a text, so “…” stands for that sentence."
)


def write_zip(
    stream: IO[bytes], export: Export, summary: Json, statistics: Json | None = None
) -> str:
    """Returns its SHA-256."""
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        data = DataFiles(export.folder)
        checksums = {path: _add(archive, path, pieces, data) for path, pieces in export.files()}
        if export.labels_only:
            summary = export.labels_only.withhold(summary)
            if export.labels_only.quoted:
                export.report.add(card.FILE, "warning", QUOTED)
        contents = manifest.list_contents(export.project, export)
        text = card.write_card(summary | contents, statistics or {})
        header = write_header(summary, data).encode()
        checksums[card.FILE] = _add(archive, card.FILE, [header, text], data)
        whole = summary | {"sha256": checksums} | contents
        archive.writestr("manifest.json", json.dumps(whole, ensure_ascii=False, indent=1))
    return sha256_of(stream)


def open_zip(release: Release) -> IO[bytes]:
    """Refuses a file that is not what was stored."""
    if default_storage.exists(release.path):
        stream = default_storage.open(release.path)
        if sha256_of(stream) == release.sha256:
            return stream
        stream.close()
    name, path = release.name, release.path
    raise WenmaiError(
        tr(
            "The zip of “{name}” is missing from the file storage, or damaged. Copy {path} back "
            "from a backup, or make a new release.",
            name=name,
            path=path,
        )
    )


def sha256_of(stream: IO[bytes]) -> str:
    stream.seek(0)
    found = hashlib.file_digest(stream, "sha256")  # type: ignore[call-overload]
    stream.seek(0)
    return str(found.hexdigest())


def _add(archive: zipfile.ZipFile, path: str, pieces: Iterable[bytes], data: DataFiles) -> str:
    """Returns the file's SHA-256."""
    member, checksum = zipfile.ZipInfo(path, time.localtime()[:6]), hashlib.sha256()
    member.compress_type = archive.compression
    with archive.open(member, "w", force_zip64=True) as file:
        for piece in pieces:
            file.write(piece)
            checksum.update(piece)
            data.note(path, piece)
    return checksum.hexdigest()
