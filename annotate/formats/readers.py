"""Which reader takes which file."""

from collections.abc import Iterable, Iterator
from functools import partial

from annotate.formats import jsonl, tables, word
from annotate.formats.article import Article
from annotate.formats.article_records import to_article
from annotate.formats.files import File, Reader, Refusal, Source, read_files
from annotate.formats.judgments import bio
from annotate.formats.judgments.judgment import Judgment
from annotate.formats.judgments.reader import to_judgments
from annotate.formats.mcdtb import reader as mcdtb
from annotate.formats.options import AUTOMATIC, Reading
from annotate.formats.record import Record, convert

RECORDS: dict[str, Reader[Record]] = {
    ".txt": lambda source: [Record(source, {"text": source.text})],
    ".docx": word.read,
    ".jsonl": jsonl.read,
    ".json": jsonl.read_json,
    ".csv": tables.read_csv,
    ".tsv": tables.read_csv,
    ".xlsx": tables.read_xlsx,
}


def article_readers(*, with_labels: bool = True) -> dict[str, Reader[Article]]:
    """With `with_labels` off, a tree in a file is not looked at, and so may be broken."""

    def read(source: Source) -> Iterator[Article | Refusal]:
        return convert(RECORDS[source.suffix](source), partial(to_article, with_labels=with_labels))

    return {**dict.fromkeys(RECORDS, read), ".xml": partial(mcdtb.read, with_labels=with_labels)}


def judgment_readers(*, with_labels: bool = True) -> dict[str, Reader[Judgment]]:
    def read(source: Source) -> Iterator[Judgment | Refusal]:
        records = (RECORDS | {".bio": bio.read})[source.suffix](source)
        return to_judgments(records, with_labels=with_labels)

    return dict.fromkeys([*RECORDS, ".bio"], read)


def read_articles(
    files: Iterable[File | Refusal], *, with_labels: bool = True, reading: Reading = AUTOMATIC
) -> Iterator[Article | Refusal]:
    return read_files(files, article_readers(with_labels=with_labels), reading)


def read_judgments(
    files: Iterable[File | Refusal], *, with_labels: bool = True, reading: Reading = AUTOMATIC
) -> Iterator[Judgment | Refusal]:
    return read_files(files, judgment_readers(with_labels=with_labels), reading)
