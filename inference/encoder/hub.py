"""Finds a pretrained encoder's files, downloading them the first time."""

import io
import os
from pathlib import Path
from typing import Any

from huggingface_hub import constants, hf_hub_download, snapshot_download, try_to_load_from_cache
from huggingface_hub.errors import RemoteEntryNotFoundError
from tqdm.auto import tqdm

from inference.errors import WenmaiError
from inference.messages import tr
from inference.progress import Progress

WEIGHTS = "model.safetensors"
VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json", "*.model")


def locate(source: str, progress: Progress) -> Path:
    """The folder that holds `source`, which is a folder or a Hugging Face name.

    Once downloaded, an encoder is used without the network, which many users lack.
    """
    folder = Path(source).expanduser()
    if folder.is_dir():
        check_files(folder)
        return folder
    if folder.is_absolute() or source.startswith("."):
        raise FileNotFoundError(f"there is no folder {folder}")
    cached = try_to_load_from_cache(source, WEIGHTS)
    # Another program may have fetched the weights alone.
    if isinstance(cached, str) and _has_vocabulary(Path(cached).parent):
        return Path(cached).parent
    return _download(source, progress)


def check_files(folder: Path) -> None:
    """Raise WenmaiError unless the folder holds an encoder's settings, vocabulary and weights."""
    _check_small_files(folder)
    if not any(folder.glob("*.safetensors")):
        raise _no_weights()


def no_vocabulary() -> WenmaiError:
    return WenmaiError(
        tr(
            "it has no tokenizer with a vocabulary, such as tokenizer.json or vocab.txt, so "
            "every character would be unknown to it"
        )
    )


def _no_weights() -> WenmaiError:
    return WenmaiError(
        tr(
            "it has no model.safetensors. Wenmai reads no .bin weights, since they can run code. "
            "If you trust them, load the model and its tokenizer with transformers, save both "
            "into a folder with save_pretrained, and name that folder"
        )
    )


def _check_small_files(folder: Path) -> None:
    if not (folder / "config.json").is_file():
        raise WenmaiError(tr("the encoder has no config.json"))
    if not _has_vocabulary(folder):
        raise no_vocabulary()


def _has_vocabulary(folder: Path) -> bool:
    return any(file for pattern in VOCABULARIES for file in folder.glob(pattern))


def _download(source: str, progress: Progress) -> Path:
    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            kwargs.update(file=io.StringIO(), disable=False)
            super().__init__(*args, **kwargs)

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            if self.unit == "B" and (total := int(self.total or 0) // 10**6):
                progress("download", int(self.n) // 10**6, total)

    progress("download", 0, 0)
    if os.environ.get("HF_ENDPOINT"):
        # A mirror passes on the hub's Xet headers, which send the download to the hub's own store.
        constants.HF_HUB_DISABLE_XET = True
    # The weights come last, so that their presence shows that the rest is there too.
    small = snapshot_download(source, allow_patterns=["*.json", "*.txt", "*.model"], tqdm_class=Bar)
    _check_small_files(Path(small))
    try:
        return Path(hf_hub_download(source, WEIGHTS, tqdm_class=Bar)).parent
    except RemoteEntryNotFoundError:
        raise _no_weights() from None
