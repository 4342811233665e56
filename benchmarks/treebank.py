"""Labelled trees, for the benchmarks that train on them."""

import tempfile
from pathlib import Path
from typing import Any

from annotate.formats.article import Article
from annotate.formats.files import find_files
from annotate.formats.readers import read_articles
from inference.discourse.config import Config
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.examples import Corpus
from inference.discourse.recipes import fit
from inference.discourse.trees.folds import assign_folds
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


def held_out_scorings(
    mcdtb: Path, news: Path, gcdt: Path, cache: Cache
) -> list[tuple[Example, Scoring]]:
    """Each article, as the starter's recipe scores it when trained on the other four folds."""
    examples, first, structures = read_treebank(mcdtb), read_treebank(news), read_gcdt(gcdt)
    scored: list[tuple[Example, Scoring]] = []
    for fold in assign_folds(examples, 5):
        tested = [examples[at] for at in fold]
        taught = [one for at, one in enumerate(examples) if at not in fold]
        corpus = Corpus(examples=taught, model_labelled=first, structures=structures)
        scorings = trained(corpus, Config(), cache).score_all(tested, cache=cache)
        scored += zip(tested, scorings, strict=True)
    return scored
