"""Which reader takes which file."""

from collections.abc import Iterable, Iterator
from functools import partial

from annotate.formats import jsonl, plain
from annotate.formats.article import Article
from annotate.formats.files import File, Reader, Refusal, read_files
from annotate.formats.mcdtb import reader as mcdtb


def read_articles(
    files: Iterable[File | Refusal], *, with_labels: bool = True
) -> Iterator[Article | Refusal]:
    """With `with_labels` off, a tree in a file is not looked at, and so may be broken."""
    lines = partial(jsonl.read, with_labels=with_labels)
    readers: dict[str, Reader[Article]] = {
        ".txt": plain.read,
        ".xml": partial(mcdtb.read, with_labels=with_labels),
        ".jsonl": lines,
        ".json": lines,
    }
    return read_files(files, readers)
