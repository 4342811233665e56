"""A model folder: its settings in config.json, and its weights in model.safetensors."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import safetensors.torch
from safetensors import SafetensorError
from torch import Tensor

from inference.errors import ModelError

FORMAT = 1
CONFIG_FILE = "config.json"
WEIGHTS_FILE = "model.safetensors"
CHINESE = {"parser": "解析器", "tagger": "中心词识别器"}

ModelKind = Literal["parser", "tagger"]


def write_folder(
    folder: Path, kind: ModelKind, settings: dict[str, Any], weights: dict[str, Tensor]
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    header = {"format": FORMAT, "kind": kind, "recipe": "fast", "settings": settings}
    (folder / WEIGHTS_FILE).write_bytes(safetensors.torch.save(weights))
    (folder / CONFIG_FILE).write_text(json.dumps(header, indent=2) + "\n", encoding="utf-8")


@contextmanager
def read_folder(
    folder: Path, kind: ModelKind
) -> Iterator[tuple[dict[str, Any], dict[str, Tensor]]]:
    """The settings and weights. A failure to build a model from them is the folder's fault too."""
    try:
        header = json.loads((folder / CONFIG_FILE).read_bytes())
        if (header["kind"], header["format"]) != (kind, FORMAT):
            raise ValueError(f"it is a {header['kind']} of format {header['format']}")
        yield header["settings"], safetensors.torch.load((folder / WEIGHTS_FILE).read_bytes())
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise ModelError(
            f"{folder} is not a {kind}'s model folder ({type(error).__name__}: {error}). "
            "Name a folder that `wenmai train` wrote.",
            f"{folder} 不是{CHINESE[kind]}的模型文件夹（{type(error).__name__}: {error}）。"
            "请指定由 `wenmai train` 生成的文件夹。",
        ) from error
