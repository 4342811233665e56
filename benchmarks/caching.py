"""Lets the benchmarks that train keep their encodings from one run to the next."""

import atexit
import shutil
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from inference.training.checkpoints import FolderStore


def add_cache_argument(arguments: ArgumentParser) -> None:
    arguments.add_argument("--cache", type=_store, default="", help="a folder to keep encodings in")


def _store(name: str) -> FolderStore:
    """With no name, it lasts as long as the process."""
    if not name:
        atexit.register(shutil.rmtree, name := tempfile.mkdtemp())
    Path(name).mkdir(parents=True, exist_ok=True)
    return FolderStore(Path(name))
