"""Files that wait to be imported.

A file's name may be a person's, and a database keeps traces of deleted rows. So where names can be
replaced, those of the files are stored in a file of their own, as are an import's options.
"""

import json
import uuid
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from annotate.corpus.models import Upload
from annotate.formats.files import File, is_clutter
from annotate.projects.models import Project

KEPT_FOR = timedelta(days=1)

Files = list[dict[str, str]]


def store_upload(
    project: Project, uploads: Sequence["UploadedFile[bytes]"], paths: Sequence[str] = ()
) -> Upload:
    """`paths` are the files' names with their folders, which an upload does not carry."""
    names = paths or [upload.name or "" for upload in uploads]
    folder = f"uploads/{uuid.uuid4()}"
    files = [
        {"name": name, "path": default_storage.save(f"{folder}/{number}", upload)}
        for number, (name, upload) in enumerate(zip(names, uploads, strict=True))
        if "/" not in name or not is_clutter(name)
    ]
    if project.get_kind().pseudonyms:
        files = [*({"path": file["path"]} for file in files), set_aside("names", files)]
    return Upload.objects.create(project=project, files=files)


def set_aside(subject: str, value: Any) -> dict[str, str]:
    """An entry for a list of files, so that it is deleted with them."""
    content = ContentFile(json.dumps(value).encode())
    return {"holds": subject, "path": default_storage.save(f"uploads/{uuid.uuid4()}/0", content)}


def read_aside(files: Files, subject: str) -> Any:
    for file in files:
        if file.get("holds") == subject:
            with default_storage.open(file["path"]) as stream:
                return json.load(stream)
    return None


def named(files: Files) -> Files:
    """The uploaded ones, each with its name."""
    names: Files | None = read_aside(files, "names")
    return files if names is None else names


def delete(files: Files) -> None:
    for file in files:
        default_storage.delete(file["path"])


def discard(upload: Upload) -> None:
    # If an import took the row first, the files are that job's.
    if Upload.objects.filter(pk=upload.pk).delete()[0]:
        delete(upload.files)


def discard_abandoned() -> None:
    for abandoned in Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR):
        discard(abandoned)


def stored_files(files: Files) -> list[File]:
    return [File(one["name"], partial(default_storage.open, one["path"])) for one in named(files)]
