"""All the wording in a reader's files. What is a title, a paragraph or a fact does not matter."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from annotate.formats.article import Article
from annotate.formats.files import File, Refusal, Source, read_files
from annotate.formats.judgments import bio
from annotate.formats.markup.sgml import is_named_xml
from annotate.formats.options import Reading
from annotate.formats.readers import RECORDS, TAGGED_SENTENCES, article_readers
from annotate.formats.record import Record
from inference.errors import WenmaiError
from inference.schemes import Scheme


def read_copies(
    files: Iterable[File | Refusal], reading: Reading, scheme: Scheme
) -> Iterator[tuple[str, str] | Refusal]:
    """Each document's source, with its wording in each way that it can be read."""
    trees = article_readers(with_labels=False, scheme=scheme)
    records = RECORDS | dict.fromkeys(TAGGED_SENTENCES, partial(bio.read, scheme=scheme))

    def read(source: Source) -> Iterable[Article | Record | Refusal]:
        is_mcdtb = source.suffix == ".xml" and not is_named_xml(source.text)
        return (trees if is_mcdtb else trees | records)[source.suffix](source)

    for found in read_files(files, dict.fromkeys(trees | records, read), reading):
        if isinstance(found, Refusal):
            yield found
        elif isinstance(found, Article):
            yield found.source, "\n".join([found.title, found.dateline, *found.paragraphs])
        else:
            yield found.source, "\n".join(_strings(found.fields))
            with suppress(WenmaiError):  # it may have no column that is known to be its text
                yield found.source, "\n".join(found.prose().paragraphs)


def _strings(fields: dict[str, Any]) -> Iterator[str]:
    to_do: list[Any] = [fields]
    while to_do:
        value = to_do.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list):
            to_do += reversed(value.values() if isinstance(value, dict) else value)
