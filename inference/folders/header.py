"""Opens a model folder, or a zip of one, and reads what it says of itself. Needs no torch."""

import json
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

from safetensors import SafetensorError

from inference.discourse.config import unit_of
from inference.discourse.trees.segments import Unit
from inference.errors import ModelError
from inference.messages import tr
from inference.schemes import HEADS, MCDTB, Scheme

ModelKind = Literal["parser", "tagger"]

FORMAT = 4  # formats 1 and 2 name no scheme, and have the built-in one
CONFIG_FILE = "config.json"
WEIGHTS_FILE = "model.safetensors"
ENCODER_FOLDER = "encoder"
BUILTIN_SCHEMES = {"parser": MCDTB, "tagger": HEADS}
KINDS = {"parser": tr("parser"), "tagger": tr("tagger"), "model": tr("model")}
MAX_UNZIPPED = 8 * 2**30
MAX_FILES = 1_000
MAX_CONFIG = 2**24  # bytes
DAMAGE = (
    *(OSError, EOFError, ValueError, KeyError, TypeError, RuntimeError),
    *(SafetensorError, zipfile.error, zlib.error),
)


class Header(NamedTuple):
    """A folder's config.json."""

    format: int
    kind: ModelKind
    recipe: str
    settings: dict[str, Any]
    scheme: Scheme

    @property
    def unit(self) -> Unit:
        """Of a parser."""
        return unit_of(self.settings)

    @property
    def has_encoder(self) -> bool:
        return has_encoder(self.recipe, self.settings)


def only_loads(kind: ModelKind | None, settings: dict[str, Any]) -> bool:
    """A parser of paragraphs in formats 1 to 3 cannot be trained onward. It names no unit."""
    return kind == "parser" and "unit" not in settings


def has_encoder(recipe: str, settings: dict[str, Any]) -> bool:
    """Whether a model's folder holds its own encoder. Otherwise its settings name one."""
    return recipe == "paper" and not ("unit" in settings and settings["tuned_layers"] == 0)


@contextmanager
def opened(
    path: Path, kind: ModelKind | None = None, *, name: str | None = None
) -> Iterator[tuple[Path, Header]]:
    """A model's folder, unpacked if it is a zip. Errors in the block name the folder."""
    try:
        with _unpacked(path) as folder:
            yield folder, _read_header(folder, kind)
    except ModelError:
        raise
    except DAMAGE as error:
        place, what = name or path, KINDS[kind or "model"]
        cause = f"{type(error).__name__}: {error}"[:400]
        raise ModelError(
            tr(
                "{place} is not a {what}'s model folder ({cause}). Name a folder that `wenmai "
                "train` wrote, or a downloaded model version.",
                place=place,
                what=what,
                cause=cause,
            )
        ) from error


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    if not path.is_file():
        yield path
        return
    with tempfile.TemporaryDirectory() as temporary:
        with zipfile.ZipFile(path) as archive:
            members = [one for one in archive.infolist() if not is_litter(Path(one.filename))]
            if len(members) > MAX_FILES:
                raise ValueError(f"it holds over {MAX_FILES} files")
            if sum(member.file_size for member in members) > MAX_UNZIPPED:
                raise ValueError(f"it unpacks to over {MAX_UNZIPPED // 2**30} GB")
            archive.extractall(temporary, members)
        # A file manager zips the folder itself, and Wenmai its contents.
        entries = list(Path(temporary).iterdir())
        yield entries[0] if len(entries) == 1 and entries[0].is_dir() else Path(temporary)


def is_litter(path: Path) -> bool:
    """What macOS and Windows leave in a folder."""
    return "__MACOSX" in path.parts or path.name in (".DS_Store", "Thumbs.db", "desktop.ini")


def _read_header(folder: Path, kind: ModelKind | None) -> Header:
    if folder.is_dir() and not (folder / CONFIG_FILE).is_file():
        raise FileNotFoundError(f"it has no {CONFIG_FILE}")
    if (folder / CONFIG_FILE).stat().st_size > MAX_CONFIG:
        raise ValueError(f"its {CONFIG_FILE} is over {MAX_CONFIG // 2**20} MB")
    data = json.loads((folder / CONFIG_FILE).read_bytes())
    if kind not in (None, data["kind"]) or data["format"] not in range(1, FORMAT + 1):
        raise ValueError(f"it is a {data['kind']} of format {data['format']}")
    scheme = BUILTIN_SCHEMES[data["kind"]]
    if data["format"] >= 3:
        scheme = Scheme.from_dict(data["scheme"])
    return Header(data["format"], data["kind"], data["recipe"], data["settings"], scheme)
