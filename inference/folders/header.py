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
from inference.errors import Message, ModelError, WenmaiError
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
        raise ModelError(
            tr(
                "{place} is not a {what}'s model folder ({cause}). Name a folder that `wenmai "
                "train` wrote, or a downloaded model version.",
                place=place,
                what=what,
                cause=_cause(error),
            )
        ) from error


def _cause(error: Exception) -> Message | str:
    if isinstance(error, WenmaiError):
        return error.message
    if isinstance(error, zipfile.error | zlib.error | EOFError):
        return tr("it is no zip, or a damaged one")
    if isinstance(error, SafetensorError):
        return tr("its {file} is damaged", file=WEIGHTS_FILE)
    if isinstance(error, KeyError):
        return tr(
            "“{name}” is missing or unknown in its {file}",
            name=str(error.args[0])[:100],
            file=CONFIG_FILE,
        )
    if isinstance(error, OSError):
        return error.strerror or ""
    if type(error) is ValueError:  # a setting's own refusal
        return str(error)[:400]
    return tr("its {file} is damaged", file=CONFIG_FILE)


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    if not path.is_file():
        yield path
        return
    with tempfile.TemporaryDirectory() as temporary:
        with zipfile.ZipFile(path) as archive:
            members = [one for one in archive.infolist() if not is_litter(Path(one.filename))]
            if len(members) > MAX_FILES:
                raise WenmaiError(tr("it holds over {limit} files", limit=MAX_FILES))
            if sum(member.file_size for member in members) > MAX_UNZIPPED:
                raise WenmaiError(tr("it unpacks to over {limit} GB", limit=MAX_UNZIPPED // 2**30))
            archive.extractall(temporary, members)
        # A file manager zips the folder itself, and Wenmai its contents.
        entries = list(Path(temporary).iterdir())
        yield entries[0] if len(entries) == 1 and entries[0].is_dir() else Path(temporary)


def is_litter(path: Path) -> bool:
    """What macOS and Windows leave in a folder."""
    return "__MACOSX" in path.parts or path.name in (".DS_Store", "Thumbs.db", "desktop.ini")


def _read_header(folder: Path, kind: ModelKind | None) -> Header:
    if folder.is_dir() and not (folder / CONFIG_FILE).is_file():
        raise WenmaiError(tr("it has no {file}", file=CONFIG_FILE))
    if (folder / CONFIG_FILE).stat().st_size > MAX_CONFIG:
        raise WenmaiError(
            tr("its {file} is over {limit} MB", file=CONFIG_FILE, limit=MAX_CONFIG // 2**20)
        )
    data = json.loads((folder / CONFIG_FILE).read_bytes())
    if kind not in (None, data["kind"]) or data["format"] not in range(1, FORMAT + 1):
        what, number = KINDS[data["kind"]], data["format"]
        raise WenmaiError(tr("it is a {what} of format {number}", what=what, number=number))
    scheme = BUILTIN_SCHEMES[data["kind"]]
    if data["format"] >= 3:
        scheme = Scheme.from_dict(data["scheme"])
    return Header(data["format"], data["kind"], data["recipe"], data["settings"], scheme)
