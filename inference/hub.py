"""Finds a pretrained encoder's files, downloading them the first time."""

import io
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, snapshot_download, try_to_load_from_cache
from tqdm.auto import tqdm

from inference.progress import Progress

WEIGHTS = "model.safetensors"


def locate(source: str, progress: Progress) -> Path:
    """The folder that holds `source`, which is a folder or a Hugging Face name.

    Once downloaded, an encoder is used without the network, which many users lack.
    """
    folder = Path(source).expanduser()
    if folder.is_dir():
        return folder
    if folder.is_absolute() or source.startswith("."):
        raise FileNotFoundError(f"there is no folder {folder}")
    if isinstance(cached := try_to_load_from_cache(source, WEIGHTS), str):
        return Path(cached).parent

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            kwargs.update(file=io.StringIO(), disable=False)
            super().__init__(*args, **kwargs)

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            if self.unit == "B" and (total := int(self.total or 0) // 10**6):
                progress("download", int(self.n) // 10**6, total)

    progress("download", 0, 0)
    # The weights come last, so that their presence shows that the rest is there too.
    snapshot_download(source, allow_patterns=["*.json", "*.txt", "*.model"], tqdm_class=Bar)
    return Path(hf_hub_download(source, WEIGHTS, tqdm_class=Bar)).parent
