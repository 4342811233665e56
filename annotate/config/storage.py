"""The file storage as a folder."""

import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.files.storage import FileSystemStorage, default_storage

DRAFT = ".part"


class Folder(FileSystemStorage):
    """As in S3, a file appears whole or not at all, and replaces one of its name."""

    def __init__(self) -> None:
        super().__init__(allow_overwrite=True)

    def _save(self, name: str, content: Any) -> str:
        draft = f"{name}.{uuid.uuid4().hex}{DRAFT}"
        try:
            super()._save(draft, content)  # type: ignore[misc]
            Path(self.path(draft)).replace(self.path(name))
        finally:
            self.delete(draft)
        return name


def walk(folder: str) -> Iterator[str]:
    """The name of every whole file under a folder of the storage."""
    folders, names = default_storage.listdir(folder)
    yield from (f"{folder}/{name}" for name in sorted(names) if not name.endswith(DRAFT))
    for inner in sorted(folders):
        yield from walk(f"{folder}/{inner}")
