"""Reads what a model folder says of itself, and checks that it is whole."""

from pathlib import Path

from safetensors import safe_open

from inference.errors import WenmaiError
from inference.folders.header import ENCODER_FOLDER, Header, ModelKind, is_litter, opened
from inference.messages import tr
from inference.schemes import Scheme

DATA_SUFFIXES = (".json", ".safetensors", ".txt", ".model", ".md")  # none is a pickle or a program


def read_scheme(path: Path) -> Scheme:
    """That of a model folder, or of a zip of one. Needs no torch."""
    with opened(path) as (_, header):
        return header.scheme


def check_model(path: Path, kind: ModelKind, *, name: str | None = None) -> Header:
    """Raise ModelError unless a folder, or a zip of one, is a whole model with no pickle in it.

    The model builds its network from it, and loads no encoder. Errors call the folder `name`.
    """
    from inference.discourse.recipes import restore
    from inference.discourse.topics import TopicModel
    from inference.encoder.hub import check_files
    from inference.folders.saving import read_saved
    from inference.predicate.tagger import Tagger

    with opened(path, kind, name=name) as (folder, header):
        _check_entries(folder)
        (restore if kind == "parser" else Tagger.restore)(read_saved(folder, header))
        TopicModel.load(folder)
        if header.has_encoder:
            check_files(folder / ENCODER_FOLDER)
            for file in (folder / ENCODER_FOLDER).glob("*.safetensors"):
                safe_open(file, "numpy")  # which checks that it is as long as it says
        return header


def _check_entries(folder: Path) -> None:
    for entry in sorted(folder.rglob("*")):
        name = entry.relative_to(folder)
        is_data = entry.is_dir() or entry.suffix in DATA_SUFFIXES or is_litter(name)
        if entry.is_symlink() or not is_data:
            raise WenmaiError(
                tr("it holds {name}, but only settings and safetensors are accepted", name=name)
            )
