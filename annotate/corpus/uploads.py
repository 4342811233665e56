"""Files that wait to be imported."""

import uuid
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from annotate.corpus.models import Upload
from annotate.formats.files import File, is_clutter
from annotate.projects.models import Project

KEPT_FOR = timedelta(days=1)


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
    return Upload.objects.create(project=project, files=files)


def discard(upload: Upload) -> None:
    # If an import took the row first, the files are that job's.
    if Upload.objects.filter(pk=upload.pk).delete()[0]:
        for file in upload.files:
            default_storage.delete(file["path"])


def discard_abandoned() -> None:
    for abandoned in Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR):
        discard(abandoned)


def stored_files(files: list[dict[str, str]]) -> list[File]:
    return [File(file["name"], partial(default_storage.open, file["path"])) for file in files]
