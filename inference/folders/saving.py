"""A model folder: settings in config.json, weights in model.safetensors, and any tuned encoder."""

import json
import math
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import safetensors.torch
import torch
from torch import Tensor, nn

from inference.errors import WenmaiError
from inference.folders.earlier.settings import with_encoder_digest
from inference.folders.header import (
    CONFIG_FILE,
    ENCODER_FOLDER,
    FORMAT,
    WEIGHTS_FILE,
    Header,
    ModelKind,
    opened,
)
from inference.messages import tr
from inference.schemes import Scheme

COUNTS = "members", "section_members", "segmenters", "layers"  # settings that repeat a module
MAX_COUNT = 64
WIDEST = "project.weight", "posts.weight"

Config = TypeVar("Config")
Network = TypeVar("Network", bound=nn.Module)


class Saved(NamedTuple):
    recipe: str
    settings: dict[str, Any]
    weights: dict[str, Tensor]
    trained_on: frozenset[int]  # each text's `Example.fingerprint`
    scheme: Scheme
    encoder: Path | None = None  # if it was fine-tuned
    format: int = FORMAT

    def config(self, kind: type[Config]) -> Config:
        """The settings, each of which must be of its default's type."""
        for field in fields(kind):  # type: ignore[arg-type]
            value = self.settings.get(field.name, field.default)
            if isinstance(field.default, str):
                is_valid = isinstance(value, str)
            else:
                is_valid = isinstance(value, int | float) and math.isfinite(value)
            if not is_valid or (field.name in COUNTS and value > MAX_COUNT):
                raise WenmaiError(
                    tr(
                        "its setting {name} cannot be {value}",
                        name=field.name,
                        value=json.dumps(value),
                    )
                )
        return kind(**self.settings)

    def network(self, build: Callable[[], Network]) -> Network:
        """What `build` makes, with these weights. It takes no memory until they are seen to fit."""
        with torch.device("meta"):
            network = build()
        wanted, found = _shapes(network.state_dict()), _shapes(self.weights)
        if wanted != found:
            raise WenmaiError(
                tr("a weight is missing, or does not fit its {file}", file=CONFIG_FILE)
            )
        network.load_state_dict({n: w.float() for n, w in self.weights.items()}, assign=True)
        return network.eval()


def _shapes(weights: Mapping[str, Tensor]) -> dict[str, torch.Size]:
    return {name: weight.shape for name, weight in weights.items()}


def compact(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """In 16 bits. The widest layers are trained under heavy dropout, and 8 do for them."""
    return {
        name: weight.half().to(torch.float8_e4m3fn if name.endswith(WIDEST) else torch.half)
        for name, weight in weights.items()
    }


def write_folder(folder: Path, kind: ModelKind, saved: Saved) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if saved.encoder and saved.encoder.resolve() != (folder / ENCODER_FOLDER).resolve():
        shutil.copytree(saved.encoder, folder / ENCODER_FOLDER, dirs_exist_ok=True)
    header = {"format": FORMAT, "kind": kind, "recipe": saved.recipe, "settings": saved.settings}
    header["scheme"] = saved.scheme.to_dict()
    weights = saved.weights | {"trained_on": torch.tensor(sorted(saved.trained_on))}
    (folder / WEIGHTS_FILE).write_bytes(safetensors.torch.save(weights))
    text = json.dumps(header, indent=2, ensure_ascii=False)
    (folder / CONFIG_FILE).write_text(text + "\n", encoding="utf-8")


@contextmanager
def read_folder(path: Path, kind: ModelKind) -> Iterator[Saved]:
    """Of a folder, or a zip of one. Errors in building a model from it name it too."""
    with opened(path, kind) as (folder, header):
        yield read_saved(folder, header)


def read_saved(folder: Path, header: Header) -> Saved:
    if not (folder / WEIGHTS_FILE).is_file():
        raise WenmaiError(tr("it has no {file}", file=WEIGHTS_FILE))
    weights = safetensors.torch.load((folder / WEIGHTS_FILE).read_bytes())
    if "trained_on" not in weights:
        raise WenmaiError(tr("its weights do not say what it was trained on"))
    trained_on = frozenset(weights.pop("trained_on").tolist())
    encoder = folder.resolve() / ENCODER_FOLDER if header.has_encoder else None
    settings = with_encoder_digest(header, weights)
    return Saved(
        header.recipe, settings, weights, trained_on, header.scheme, encoder, header.format
    )
