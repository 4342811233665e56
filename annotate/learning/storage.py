"""Model folders, encodings and checkpoints in the file storage, which is all that workers share."""

import logging
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage

from annotate.config.storage import walk
from annotate.learning.checksums import CONFIG, damaged_files, folder_for
from annotate.learning.models import ModelVersion
from annotate.messages import tr
from annotate.projects.kinds import get_kind, kind_names
from inference.errors import Message, ModelError, WenmaiError

logger = logging.getLogger(__name__)


@contextmanager
def storing(folder: Path) -> Iterator[str]:
    """Copy a model folder in, so that a version stays the same when Wenmai is upgraded.

    The block makes the version's row. If it does not, the files go again.
    """
    if not (folder / CONFIG).is_file():
        raise ModelError(tr("{folder} is not a model folder.", folder=folder))
    stored = name_of(folder)
    is_new = not ModelVersion.objects.filter(folder=stored).exists()
    try:
        if damage_in(stored):
            _copy_in(folder, stored)
        yield stored
    finally:
        if is_new:
            delete_unless_used(stored)


def delete_unless_used(stored: str) -> None:
    """Versions share a folder, as every project's starter does."""
    if not ModelVersion.objects.filter(folder=stored).exists():
        for name in _names_in(stored):
            default_storage.delete(f"{stored}/{name}")


def damage_in(stored: str) -> list[str]:
    return damaged_files(stored, _names_in(stored), lambda n: default_storage.open(f"{stored}/{n}"))


def starter_of(stored: str) -> Path | None:
    """The starter that this is a copy of, if this installation has it."""
    for kind in map(get_kind, kind_names()):
        for folder in kind.models.all_starters():
            if name_of(folder) == stored:
                return folder
    return None


def remake(stored: str) -> bool:
    """Whether it could be made again, which only a starter's copy can."""
    if starter := starter_of(stored):
        logger.warning("%s was damaged, and has been made again from the starter model", stored)
        _copy_in(starter, stored)
    return bool(starter)


@contextmanager
def local_copy(stored: str) -> Iterator[Path]:
    _require_whole(stored)
    with temporary_folder(called=stored) as folder:
        for name, file in _files(stored):
            (folder / name).parent.mkdir(exist_ok=True)
            with (folder / name).open("wb") as copy:
                shutil.copyfileobj(file, copy)
        yield folder


@contextmanager
def temporary_folder(*, called: str) -> Iterator[Path]:
    """Its path would mean nothing to a person, so errors in the block give it another name."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        with renaming(folder, called):
            yield folder


@contextmanager
def renaming(path: Path, name: str) -> Iterator[None]:
    try:
        yield
    except WenmaiError as error:
        en, zh = (text.replace(str(path), name) for text in (str(error), error.message["zh"]))
        raise type(error)(Message(en=en, zh=zh)) from error
    except OSError as error:
        if error.filename:
            error.filename = str(error.filename).replace(str(path), name)
        raise


def zipped(stored: str) -> IO[bytes]:
    """A temporary file, for the caller to close. Weights do not compress, so they are not."""
    _require_whole(stored)
    packed = tempfile.TemporaryFile()  # noqa: SIM115
    with zipfile.ZipFile(packed, "w") as archive:
        for name, file in _files(stored):
            with archive.open(name, "w", force_zip64=True) as member:
                shutil.copyfileobj(file, member)
    packed.seek(0)
    return packed


def _require_whole(stored: str) -> None:
    if (names := ", ".join(damage_in(stored))) and not remake(stored):
        raise ModelError(
            tr(
                "A model in the file storage is missing or damaged: {names}. Copy it back from "
                "a backup, upload the model again, or activate another version.",
                names=names,
            )
        )


def _local_names(folder: Path) -> list[str]:
    paths = [*folder.glob("[!.]*"), *folder.glob("encoder/[!.]*")]
    return [path.relative_to(folder).as_posix() for path in paths if path.is_file()]


def name_of(folder: Path) -> str:
    return folder_for(_local_names(folder), lambda name: (folder / name).open("rb"))


def _copy_in(folder: Path, stored: str) -> None:
    names = _local_names(folder)
    for name in names:
        with (folder / name).open("rb") as file:
            default_storage.save(f"{stored}/{name}", File(file))
    for extra in set(_names_in(stored)).difference(names):
        default_storage.delete(f"{stored}/{extra}")


def _names_in(stored: str) -> list[str]:
    with suppress(FileNotFoundError):
        return [name.removeprefix(f"{stored}/") for name in walk(stored)]
    return []


def _files(stored: str) -> Iterator[tuple[str, IO[bytes]]]:
    for name in _names_in(stored):
        with default_storage.open(f"{stored}/{name}") as file:
            yield name, file


class SharedStore:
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


class EncodingCache(SharedStore):
    """With it, retraining and predicting again never run the encoder twice on one text."""

    def __init__(self) -> None:
        super().__init__("encodings")

    def _path(self, key: str) -> str:
        return super()._path(f"{key[:2]}/{key}")
