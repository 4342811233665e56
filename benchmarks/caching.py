"""Lets the benchmarks that train keep their encodings from one run to the next."""

from argparse import ArgumentParser
from pathlib import Path

from inference.checkpoints import FolderShelf


def add_cache_argument(arguments: ArgumentParser) -> None:
    arguments.add_argument("--cache", type=_shelf, help="a folder to keep encodings in")


def _shelf(name: str) -> FolderShelf:
    Path(name).mkdir(parents=True, exist_ok=True)
    return FolderShelf(Path(name))
