"""Reads what a model folder says of itself, and checks that it is whole. Needs no torch."""

import json
import math
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal, NamedTuple

from safetensors import SafetensorError, safe_open

from inference.discourse.clauses.config import ClauseConfig, unit_of
from inference.discourse.config import RECIPES as PARSER_RECIPES
from inference.discourse.segments import Unit
from inference.errors import ModelError
from inference.hub import check_files
from inference.messages import tr
from inference.predicate.config import RECIPES as TAGGER_RECIPES
from inference.schemes import CENTERS, HEADS, MCDTB, Scheme

ModelKind = Literal["parser", "tagger"]

FORMAT = 3  # formats 1 and 2 name no scheme, and have the built-in one
CONFIG_FILE = "config.json"
WEIGHTS_FILE = "model.safetensors"
ENCODER_FOLDER = "encoder"
BUILTIN_SCHEMES = {"parser": MCDTB, "tagger": HEADS}
RECIPES: dict[str, dict[str, Any]] = {"parser": PARSER_RECIPES, "tagger": TAGGER_RECIPES}
KINDS = {"parser": tr("parser"), "tagger": tr("tagger"), "model": tr("model")}
DATA_SUFFIXES = (".json", ".safetensors", ".txt", ".model", ".md")  # none is a pickle or a program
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


def read_scheme(path: Path) -> Scheme:
    """That of a model folder, or of a zip of one."""
    with opened(path) as (_, header):
        return header.scheme


def check_model(path: Path, kind: ModelKind, *, name: str | None = None) -> Header:
    """Raise ModelError unless a folder, or a zip of one, is a whole model with no pickle in it.

    It reads the weights' names and shapes, and not their values. Errors call the folder `name`.
    """
    with opened(path, kind, name=name) as (folder, header):
        _check_entries(folder)
        _check_weights(folder / WEIGHTS_FILE, header)
        if header.recipe == "paper":
            check_files(folder / ENCODER_FOLDER)
            for file in (folder / ENCODER_FOLDER).glob("*.safetensors"):
                _shapes(file)
        return header


@contextmanager
def opened(
    path: Path, kind: ModelKind | None = None, *, name: str | None = None
) -> Iterator[tuple[Path, Header]]:
    """A model's folder, unpacked if it is a zip. A failure in the block is blamed on it too."""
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
            members = [one for one in archive.infolist() if not _is_litter(Path(one.filename))]
            if len(members) > MAX_FILES:
                raise ValueError(f"it holds over {MAX_FILES} files")
            if sum(member.file_size for member in members) > MAX_UNZIPPED:
                raise ValueError(f"it unpacks to over {MAX_UNZIPPED // 2**30} GB")
            archive.extractall(temporary, members)
        # A file manager zips the folder itself, and Wenmai its contents.
        entries = list(Path(temporary).iterdir())
        yield entries[0] if len(entries) == 1 and entries[0].is_dir() else Path(temporary)


def _is_litter(path: Path) -> bool:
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
    if "unit" in data["settings"]:
        ClauseConfig(**data["settings"])  # it checks them
    return Header(data["format"], data["kind"], data["recipe"], data["settings"], scheme)


def _check_entries(folder: Path) -> None:
    for entry in sorted(folder.rglob("*")):
        name = entry.relative_to(folder)
        is_data = entry.is_dir() or entry.suffix in DATA_SUFFIXES or _is_litter(name)
        if entry.is_symlink() or not is_data:
            raise ValueError(f"it holds {name}, but only settings and safetensors are accepted")


def _check_weights(file: Path, header: Header) -> None:
    shapes = _shapes(file)
    if "trained_on" not in shapes:
        raise ValueError("its weights do not say what it was trained on")
    for name, shape in _telling_shapes(header):
        if shapes.get(name) != shape:
            raise ValueError(f"the weight {name} is missing, or does not fit its {CONFIG_FILE}")


def _shapes(file: Path) -> dict[str, list[int]]:
    """Opening the file also checks that it is exactly as long as it says."""
    if not file.is_file():
        raise FileNotFoundError(f"it has no {file.name}")
    with safe_open(file, "numpy") as weights:
        names = weights.keys()
        return {name: weights.get_slice(name).get_shape() for name in names}


def _telling_shapes(header: Header) -> Iterator[tuple[str, list[int]]]:
    """The weights whose shapes show the network's size and its number of labels."""
    config, labels = _config(header), len(header.scheme.labels)
    recurrent = [3 * config.hidden, config.hidden]
    if header.kind == "tagger":
        yield "classify.2.weight", [1 + labels, config.hidden]
        yield "length.weight", [config.max_head + 1, 16]
    elif header.unit != "paragraph":
        classes = sum(len(label.centers) for label in header.scheme.labels)
        for member in range(config.segmenters):
            yield f"segmenting.{member}.out.weight", [2, config.hidden]
        for member in range(config.members):
            yield f"scoring.{member}.labels.out.weight", [classes, config.hidden]
    elif header.recipe == "paper":
        yield "center", [labels, len(CENTERS)]
        yield f"split.encoder.weight_hh_l{config.layers - 1}", recurrent
    else:
        for member in range(max(config.members, 1)):
            yield f"ensemble.{member}.center", [labels, len(CENTERS)]
            yield f"ensemble.{member}.context.weight_hh_l0", recurrent
        for member in range(config.section_members):
            yield f"sections.{member}.context.weight_hh_l0", recurrent


def _config(header: Header) -> Any:
    recipe = RECIPES[header.kind][header.recipe]
    if header.recipe == ClauseConfig.recipe and header.unit != "paragraph":
        recipe = ClauseConfig
    config = recipe(**header.settings)
    for name, default in asdict(recipe()).items():
        value = getattr(config, name)
        if isinstance(default, str):
            is_valid = isinstance(value, str)
        else:
            is_valid = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
        if not is_valid:
            raise ValueError(f"its setting {name} cannot be {value!r}")
    return config
