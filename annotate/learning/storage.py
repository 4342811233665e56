"""Model folders, encodings and checkpoints in the file storage, which is all that workers share."""

import hashlib
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage

from annotate.config.storage import walk
from annotate.learning.models import ModelVersion
from inference.errors import ModelError


def store_model(folder: Path) -> str:
    """Copy a model folder in, so that a version stays the same when Wenmai is upgraded."""
    if not (folder / "config.json").is_file():
        raise ModelError(f"{folder} is not a model folder.", f"{folder} 不是模型文件夹。")
    paths = [
        path for path in sorted([*folder.glob("*"), *folder.glob("encoder/*")]) if path.is_file()
    ]
    contents = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: contents)
    stored = f"models/{contents.hexdigest()[:32]}"
    # A row is made only after its files are whole, so it vouches for them.
    if not ModelVersion.objects.filter(folder=stored).exists():
        with ExitStack() as on_failure:
            for path in paths:
                with path.open("rb") as file:
                    name = f"{stored}/{path.relative_to(folder).as_posix()}"
                    on_failure.callback(
                        default_storage.delete, default_storage.save(name, File(file))
                    )
            on_failure.pop_all()
    return stored


@contextmanager
def local_copy(stored: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for name, file in _files(stored):
            target = Path(folder, name)
            target.parent.mkdir(exist_ok=True)
            with target.open("wb") as copy:
                shutil.copyfileobj(file, copy)
        yield Path(folder)


def zipped(stored: str) -> IO[bytes]:
    """A temporary file, for the caller to close. Weights do not compress, so they are not."""
    packed = tempfile.TemporaryFile()  # noqa: SIM115
    with zipfile.ZipFile(packed, "w") as archive:
        for name, file in _files(stored):
            with archive.open(name, "w", force_zip64=True) as member:
                shutil.copyfileobj(file, member)
    packed.seek(0)
    return packed


def _files(stored: str) -> Iterator[tuple[str, IO[bytes]]]:
    for name in walk(stored):
        with default_storage.open(name) as file:
            yield name.removeprefix(f"{stored}/"), file


class StoredShelf:
    """Tensors by key, in one folder."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def get(self, key: str) -> bytes | None:
        try:
            with default_storage.open(self._path(key)) as file:
                return bytes(file.read())
        except FileNotFoundError:
            return None

    def put(self, key: str, data: bytes) -> None:
        default_storage.save(self._path(key), ContentFile(data))

    def delete(self, key: str) -> None:
        default_storage.delete(self._path(key))

    def _path(self, key: str) -> str:
        return f"{self._folder}/{key}.safetensors"


class EncodingCache(StoredShelf):
    """With it, retraining and predicting again never run the encoder twice on one text."""

    def __init__(self) -> None:
        super().__init__("encodings")

    def _path(self, key: str) -> str:
        return super()._path(f"{key[:2]}/{key}")
