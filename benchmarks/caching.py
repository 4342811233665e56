"""Lets the benchmarks that train keep their encodings from one run to the next."""

from argparse import ArgumentParser
from pathlib import Path

from inference.checkpoints import FolderShelf


def add_cache_argument(arguments: ArgumentParser) -> None:
    arguments.add_argument(
        "--cache", type=lambda name: FolderShelf(Path(name)), help="a folder to keep encodings in"
    )
