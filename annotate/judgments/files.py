"""How judgments are imported and exported."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import groupby

from annotate.formats import jsonl
from annotate.formats.files import Refusal, Source, read_source
from annotate.formats.judgments import bio
from annotate.formats.judgments.judgment import SENTENCES_PER_PART, Judgment
from annotate.formats.names import UniqueNames
from annotate.formats.readers import judgment_readers
from annotate.judgments import labels as head_labels
from annotate.judgments.documents import is_named, to_document, to_judgment
from annotate.projects.documents import Document, Files, Json, Writer
from annotate.projects.rules import FileRules

# Wenmai 0.1 stored every pasted judgment under one of these.
SHARED_NAMES = ("pasted.jsonl:1", "粘贴.jsonl:1")


def _stands_alone(content: Json) -> bool:
    """Whether it has one of SHARED_NAMES, and is a whole judgment in one item.

    The pieces of a longer one are linked only by that name, so they stay grouped by it.
    """
    is_only_part = content["part"] == 1 and len(content["sentences"]) < SENTENCES_PER_PART
    return content["document"] in SHARED_NAMES and is_only_part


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


class JudgmentFiles(FileRules):
    has_passages = True

    def read(self, source: Source) -> Iterator[Document | Refusal]:
        for judgment in read_source(source, judgment_readers(scheme=self.kind.scheme)):
            yield judgment if isinstance(judgment, Refusal) else to_document(judgment)

    def outline(self, document: Document) -> tuple[str, list[str]]:
        return document.title, head_labels.texts_of(document.content)

    def wording(self, document: Document) -> str:
        return document.content["text"] or super().wording(document)

    def origin(self, document: Document) -> str | None:
        content = document.content
        is_known = content["text"] or is_named(content["document"], document.source)
        return content["document"] if is_known and not _stands_alone(content) else None

    @property
    def writers(self) -> Mapping[str, Writer]:
        return WRITERS
