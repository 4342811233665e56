"""A model folder: settings in config.json, weights in model.safetensors, and any tuned encoder."""

import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor

from inference.errors import ModelError

FORMAT = 2
CONFIG_FILE = "config.json"
WEIGHTS_FILE = "model.safetensors"
ENCODER_FOLDER = "encoder"
CHINESE = {"parser": "解析器", "tagger": "中心词识别器"}
MAX_UNZIPPED = 8 * 2**30
DAMAGE = (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError, zipfile.error)

ModelKind = Literal["parser", "tagger"]


class Saved(NamedTuple):
    recipe: str
    settings: dict[str, Any]
    weights: dict[str, Tensor]
    trained_on: frozenset[int]  # each text's `Example.fingerprint`
    encoder: Path | None = None  # if the recipe fine-tunes it
    format: int = FORMAT


def write_folder(folder: Path, kind: ModelKind, saved: Saved) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if saved.encoder and saved.encoder.resolve() != (folder / ENCODER_FOLDER).resolve():
        shutil.copytree(saved.encoder, folder / ENCODER_FOLDER, dirs_exist_ok=True)
    header = {"format": FORMAT, "kind": kind, "recipe": saved.recipe, "settings": saved.settings}
    weights = saved.weights | {"trained_on": torch.tensor(sorted(saved.trained_on))}
    (folder / WEIGHTS_FILE).write_bytes(safetensors.torch.save(weights))
    (folder / CONFIG_FILE).write_text(json.dumps(header, indent=2) + "\n", encoding="utf-8")


@contextmanager
def read_folder(path: Path, kind: ModelKind) -> Iterator[Saved]:
    """Of a folder, or a zip of one. A failure to build a model from it is its fault too."""
    try:
        with ExitStack() as stack:
            folder = path
            if path.is_file():
                folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                _unzip(path, folder)
            header = json.loads((folder / CONFIG_FILE).read_bytes())
            if header["kind"] != kind or header["format"] not in range(1, FORMAT + 1):
                raise ValueError(f"it is a {header['kind']} of format {header['format']}")
            weights = safetensors.torch.load((folder / WEIGHTS_FILE).read_bytes())
            trained_on = frozenset(weights.pop("trained_on").tolist())
            encoder = folder.resolve() / ENCODER_FOLDER if header["recipe"] == "paper" else None
            recipe, settings = header["recipe"], header["settings"]
            yield Saved(recipe, settings, weights, trained_on, encoder, header["format"])
    except ModelError:
        raise
    except DAMAGE as error:
        raise ModelError(
            f"{path} is not a {kind}'s model folder ({type(error).__name__}: {error}). "
            "Name a folder that `wenmai train` wrote, or a downloaded model version.",
            f"{path} 不是{CHINESE[kind]}的模型文件夹（{type(error).__name__}: {error}）。"
            "请指定由 `wenmai train` 生成的文件夹，或下载的模型版本。",
        ) from error


def _unzip(path: Path, folder: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED:
            raise ValueError(f"it unpacks to over {MAX_UNZIPPED // 2**30} GB")
        archive.extractall(folder)
