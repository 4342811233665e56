"""A model folder: settings in config.json, weights in model.safetensors, and any tuned encoder."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import safetensors.torch
import torch
from torch import Tensor

from inference.inspection import (
    BUILTIN_SCHEMES,
    CONFIG_FILE,
    ENCODER_FOLDER,
    FORMAT,
    WEIGHTS_FILE,
    ModelKind,
    opened,
)
from inference.schemes import Scheme


class Saved(NamedTuple):
    recipe: str
    settings: dict[str, Any]
    weights: dict[str, Tensor]
    trained_on: frozenset[int]  # each text's `Example.fingerprint`
    encoder: Path | None = None  # if the recipe fine-tunes it
    format: int = FORMAT
    scheme: Scheme | None = None  # by default, the built-in one of its kind


def write_folder(folder: Path, kind: ModelKind, saved: Saved) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if saved.encoder and saved.encoder.resolve() != (folder / ENCODER_FOLDER).resolve():
        shutil.copytree(saved.encoder, folder / ENCODER_FOLDER, dirs_exist_ok=True)
    header = {"format": FORMAT, "kind": kind, "recipe": saved.recipe, "settings": saved.settings}
    header["scheme"] = (saved.scheme or BUILTIN_SCHEMES[kind]).to_dict()
    weights = saved.weights | {"trained_on": torch.tensor(sorted(saved.trained_on))}
    (folder / WEIGHTS_FILE).write_bytes(safetensors.torch.save(weights))
    text = json.dumps(header, indent=2, ensure_ascii=False)
    (folder / CONFIG_FILE).write_text(text + "\n", encoding="utf-8")


@contextmanager
def read_folder(path: Path, kind: ModelKind) -> Iterator[Saved]:
    """Of a folder, or a zip of one. A failure to build a model from it is its fault too."""
    with opened(path, kind) as (folder, header):
        weights = safetensors.torch.load((folder / WEIGHTS_FILE).read_bytes())
        trained_on = frozenset(weights.pop("trained_on").tolist())
        encoder = folder.resolve() / ENCODER_FOLDER if header.recipe == "paper" else None
        recipe, settings = header.recipe, header.settings
        yield Saved(recipe, settings, weights, trained_on, encoder, header.format, header.scheme)
