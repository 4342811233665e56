"""Which reader takes which file.

A new format is a module whose function turns a `Source` into `Record`s, and a line in `RECORDS`.
Both kinds, the commands and the upload page then take it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pkgutil import resolve_name

from annotate.formats import trees
from annotate.formats.article import Article
from annotate.formats.article_lines import by_line
from annotate.formats.article_records import to_article
from annotate.formats.files import File, Reader, Refusal, Source, read_files, read_source
from annotate.formats.judgments import bio, brat
from annotate.formats.judgments.judgment import Judgment
from annotate.formats.judgments.reader import to_judgments
from annotate.formats.markup.sgml import is_named_xml
from annotate.formats.mcdtb import reader as mcdtb
from annotate.formats.options import AUTOMATIC, Reading
from annotate.formats.record import Record, convert
from annotate.formats.trees import reading as segmented
from annotate.messages import tr
from inference.discourse.trees.segments import Unit
from inference.schemes import ARGUMENTS, MCDTB, Scheme


def _format(function: str, *suffixes: str) -> dict[str, Reader[Record]]:
    """The module, and so its library, is imported when the first such file is read."""
    return dict.fromkeys(
        suffixes, lambda source: resolve_name(f"annotate.formats.{function}")(source)
    )


RECORDS: dict[str, Reader[Record]] = {
    **_format("text_file:read", ".txt"),
    **_format("doc:read", ".docx", ".doc"),
    **_format("rtf:read", ".rtf"),
    **_format("pdf:read", ".pdf"),
    **_format("markup.html:read", ".html", ".htm", ".shtml"),
    **_format("markup.html:read_archive", ".mhtml", ".mht"),
    **_format("markup.markdown:read", ".md", ".markdown"),
    **_format("markup.sgml:read", ".xml", ".sgml", ".sgm", ".raw"),
    **_format("jsonl:read_json", ".jsonl", ".json"),
    **_format("tables:read_csv", ".csv", ".tsv"),
    **_format("tables:read_xlsx", ".xlsx"),
}
TAGGED_SENTENCES = (".bio", ".conll", ".iob")  # of judgments only
TEXT_ALONE = tr(
    "MCDTB's trees are of paragraphs, and this project's are not. Only its text was read."
)


def article_readers(
    *, with_labels: bool = True, scheme: Scheme, unit: Unit = "paragraph"
) -> dict[str, Reader[Article]]:
    """With `with_labels` off, a tree in a file is not looked at, and so may be broken."""

    def read(source: Source) -> Iterator[Article | Refusal]:
        if source.suffix in segmented.READERS:
            return segmented.read(source, with_labels=with_labels, scheme=scheme, unit=unit)
        if source.suffix == ".xml" and not is_named_xml(source.text):
            if unit == "paragraph" or not with_labels:
                return mcdtb.read(source, with_labels=with_labels, scheme=scheme)
            return (
                replace(one, warnings=[TEXT_ALONE])
                for one in mcdtb.read(source, with_labels=False, scheme=scheme)
            )
        records = by_line(source, RECORDS[source.suffix])
        return convert(
            records, partial(to_article, with_labels=with_labels, scheme=scheme, unit=unit)
        )

    return dict.fromkeys((*RECORDS, *segmented.READERS), read)


def judgment_records(scheme: Scheme) -> dict[str, Reader[Record]]:
    readers: dict[str, Reader[Record]] = {**RECORDS}
    readers |= dict.fromkeys(TAGGED_SENTENCES, partial(bio.read, scheme=scheme))
    return readers | {".ann": partial(brat.read, scheme=scheme)}


def judgment_readers(*, with_labels: bool = True, scheme: Scheme) -> dict[str, Reader[Judgment]]:
    def read(source: Source) -> Iterator[Judgment | Refusal]:
        return to_judgments(read_source(source, readers), with_labels=with_labels, scheme=scheme)

    readers = judgment_records(scheme)
    return dict.fromkeys(readers, read)


def read_articles(
    files: Iterable[File | Refusal],
    *,
    with_labels: bool = True,
    reading: Reading = AUTOMATIC,
    scheme: Scheme = MCDTB,
    unit: Unit = "paragraph",
) -> Iterator[Article | Refusal]:
    readers = article_readers(with_labels=with_labels, scheme=scheme, unit=unit)
    return read_files(files, readers, reading, trees.TWINS)


def read_judgments(
    files: Iterable[File | Refusal], *, with_labels: bool = True, reading: Reading = AUTOMATIC
) -> Iterator[Judgment | Refusal]:
    readers = judgment_readers(with_labels=with_labels, scheme=ARGUMENTS)
    return read_files(files, readers, reading, brat.TWINS)
