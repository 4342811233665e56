"""Model folders and encodings in the file storage, which is all that workers share."""

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from annotate.learning.models import ModelVersion
from inference.errors import ModelError


def store_model(folder: Path) -> str:
    """Copy a model folder in, so that a version stays the same when Wenmai is upgraded."""
    if not (folder / "config.json").is_file():
        raise ModelError(f"{folder} is not a model folder.", f"{folder} 不是模型文件夹。")
    files = {file.name: file.read_bytes() for file in sorted(folder.iterdir()) if file.is_file()}
    stored = f"models/{hashlib.sha256(b''.join(files.values())).hexdigest()[:32]}"
    # A row is made only after its files are whole, so it vouches for them.
    if not ModelVersion.objects.filter(folder=stored).exists():
        for name, data in files.items():
            default_storage.save(f"{stored}/{name}", ContentFile(data))
    return stored


@contextmanager
def local_copy(stored: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for name in default_storage.listdir(stored)[1]:
            with default_storage.open(f"{stored}/{name}") as file:
                Path(folder, name).write_bytes(file.read())
        yield Path(folder)


class EncodingCache:
    """With it, retraining and predicting again never run the encoder twice on one text."""

    def get(self, key: str) -> bytes | None:
        try:
            with default_storage.open(self._path(key)) as file:
                return bytes(file.read())
        except FileNotFoundError:
            return None

    def put(self, key: str, data: bytes) -> None:
        default_storage.save(self._path(key), ContentFile(data))

    def _path(self, key: str) -> str:
        return f"encodings/{key[:2]}/{key}.safetensors"
