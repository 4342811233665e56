"""MCDTB's articles, for the benchmarks that train on them."""

from pathlib import Path

from annotate.formats.article import Article
from annotate.formats.files import find_files
from annotate.formats.readers import read_articles
from inference.discourse.tree import Example


def read_treebank(folder: Path) -> list[Example]:
    return [
        Example(article.title, article.paragraphs, article.labels.nodes)
        for article in read_articles(find_files([folder]))
        if isinstance(article, Article) and article.labels
    ]
