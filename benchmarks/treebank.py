"""Labelled trees, for the benchmarks that train on them."""

import tempfile
from pathlib import Path
from typing import Any

from annotate.formats.article import Article
from annotate.formats.files import find_files
from annotate.formats.readers import read_articles
from inference.discourse.config import Config
from inference.discourse.examples import Corpus
from inference.discourse.recipes import fit
from inference.discourse.trees.tree import Example
from inference.encoder.cache import Cache
from inference.schemes import GCDT
from inference.training.run import Run


def read_treebank(folder: Path, **options: Any) -> list[Example]:
    """In the order of the files' names."""
    return [
        Example(
            one.title,
            one.paragraphs,
            one.labels.nodes,
            segments=one.segments,
            topics=one.labels.topics,
        )
        for one in read_articles(find_files([folder]), **options)
        if isinstance(one, Article) and one.labels
    ]


def read_gcdt(folder: Path) -> list[Example]:
    """The names begin with the genre, so every fifth of these is a fair fold."""
    parts = (folder / "train", folder / "dev")
    return [tree for part in parts for tree in read_treebank(part, scheme=GCDT, unit="clause")]


def trained(corpus: Corpus, config: Config, cache: Cache, **options: Any) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        return fit(corpus, config, Run(out=Path(folder), cache=cache), **options)
