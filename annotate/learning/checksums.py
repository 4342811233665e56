"""A stored model's folder is named by the checksum of its files, so it can be checked anywhere."""

import hashlib
import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import PurePosixPath
from typing import IO

CONFIG, WEIGHTS = "config.json", "model.safetensors"
MAX_HEADER = 100_000_000  # bytes, as in safetensors

Opener = Callable[[str], IO[bytes]]  # of a file, by its name inside the folder


def folder_for(names: Iterable[str], open_file: Opener) -> str:
    contents = hashlib.sha256()
    for name in sorted(names, key=PurePosixPath):
        with open_file(name) as file:
            while chunk := file.read(2**20):
                contents.update(chunk)
    return f"models/{contents.hexdigest()[:32]}"


def damaged_files(stored: str, names: list[str], open_file: Opener) -> list[str]:
    """The files that are missing or cut short. If only the checksum fails, all of them."""
    # A file manager may have left a hidden file there.
    visible = [name for name in names if not PurePosixPath(name).name.startswith(".")]
    if any(folder_for(some, open_file) == stored for some in {tuple(names), tuple(visible)}):
        return []
    needed = [CONFIG, WEIGHTS]
    if any(name.startswith("encoder/") and name.endswith(".json") for name in names):
        needed += [f"encoder/{CONFIG}", f"encoder/{WEIGHTS}"]
    faulty = [name for name in needed if name not in names]
    faulty += [name for name in visible if not _is_complete(name, open_file)]
    return [f"{stored}/{name}" for name in faulty or visible]


def _is_complete(name: str, open_file: Opener) -> bool:
    """As far as the file itself can tell."""
    with suppress(ValueError, KeyError, TypeError, AttributeError), open_file(name) as file:
        if name.endswith(".json"):
            json.load(file)
        elif name.endswith(".safetensors"):
            header = json.loads(file.read(min(int.from_bytes(file.read(8), "little"), MAX_HEADER)))
            header.pop("__metadata__", None)
            size = sum(map(len, iter(lambda: file.read(2**20), b"")))
            return bool(size == max(tensor["data_offsets"][1] for tensor in header.values()))
        return True
    return False
