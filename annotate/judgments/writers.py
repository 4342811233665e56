"""The export formats of judgments."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby

from annotate.formats import jsonl
from annotate.formats.judgments import bio
from annotate.formats.judgments.judgment import Judgment
from annotate.formats.names import UniqueNames
from annotate.judgments.documents import to_judgment
from annotate.projects.documents import Document, Files, Json, Writer


def write_files(
    suffix: str, write: Callable[[Iterable[Json]], Iterable[bytes]], documents: Iterable[Document]
) -> Files:
    """One file for each that was imported. `write` takes all of a file's sentences."""
    names = UniqueNames()
    judgments = _named_apart(map(to_judgment, documents))
    for stem, group in groupby(judgments, key=lambda judgment: judgment.stem):
        sentences = (fields for judgment in group for fields in judgment.to_fields())
        yield names.take(stem, suffix), write(sentences)


def _named_apart(judgments: Iterable[Judgment]) -> Iterator[Judgment]:
    """Two whole judgments from files of one name would otherwise read back as one."""
    names, current = UniqueNames(), dict[str, str]()
    for judgment in judgments:
        if judgment.text and judgment.part == 1:
            current[judgment.document] = names.take(judgment.document, "")
        yield replace(judgment, document=current.get(judgment.document, judgment.document))


WRITERS: dict[str, Writer] = {
    "jsonl": partial(write_files, ".jsonl", partial(map, jsonl.write)),
    "bio": partial(write_files, ".bio", partial(map, bio.write)),
    "conll": partial(write_files, ".conll", bio.write_conll),
}
