"""How judgments are imported and exported."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import filterfalse, groupby
from typing import ClassVar

from annotate.formats import jsonl
from annotate.formats.files import Refusal, Source, Twins, read_source
from annotate.formats.judgments import bio, brat, events
from annotate.formats.judgments.judgment import SENTENCES_PER_PART, Judgment
from annotate.formats.names import UniqueNames, safe_stem
from annotate.formats.readers import judgment_readers
from annotate.formats.spreadsheets import to_csv
from annotate.judgments import labels as head_labels
from annotate.judgments import setups
from annotate.judgments.documents import is_named, to_document, to_judgment
from annotate.messages import tr
from annotate.projects.documents import Document, Files, Json, Writer
from annotate.projects.rules import FileRules, Setup
from inference.errors import Message
from inference.schemes import Scheme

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


def write_brat(scheme: Scheme, documents: Iterable[Document]) -> Files:
    """A .txt and an .ann file for each judgment."""
    names, judgments = UniqueNames(), _named_apart(map(to_judgment, documents))
    yield "annotation.conf", [brat.write_configuration(scheme)]
    for _, group in groupby(judgments, key=lambda judgment: (judgment.stem, judgment.document)):
        first, *others = group
        has_name = not first.text and is_named(first.document, first.source)
        stem = names.take(safe_stem(first.document) if has_name else first.stem, "")
        text, standoff = brat.write([one for part in (first, *others) for one in part.sentences])
        yield f"{stem}.txt", [text]
        yield f"{stem}.ann", [standoff]


def write_events(scheme: Scheme, documents: Iterable[Document]) -> Files:
    """One table for all of them. Their whole texts are let go, as it does not hold those."""
    judgments = [replace(one, text="") for one in _named_apart(map(to_judgment, documents))]
    yield "events.csv", [to_csv(events.rows_of(judgments, scheme))]


class JudgmentFiles(FileRules):
    has_passages = True
    twins: ClassVar[Twins] = brat.TWINS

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
        return {
            "jsonl": partial(write_files, ".jsonl", partial(map, jsonl.write)),
            "csv": partial(write_events, self.kind.scheme),
            "brat": partial(write_brat, self.kind.scheme),
            "bio": partial(write_files, ".bio", partial(map, bio.write)),
            "conll": partial(write_files, ".conll", bio.write_conll),
        }

    def obstacle(self, format: str) -> Message | None:
        names = (label.name for label in self.kind.scheme.all_labels)
        if format == "brat" and (name := next(filterfalse(brat.NAME.fullmatch, names), None)):
            return tr("brat takes no space, colon, comma or bar in a name: “{name}”.", name=name)
        return None

    def losses(self, format: str, document: Document) -> Sequence[Message]:
        units = (unit for one in (document.labels or {})["sentences"] for unit in one["units"])
        if format in ("bio", "conll") and any(u.get("arguments") or u.get("event") for u in units):
            return [tr("BIO tags hold only heads. Arguments and event types were left out.")]
        if format == "brat" and document.metadata:
            return [tr("brat has no place for metadata, so that was left out.")]
        return []

    def setup_for(self, sources: Iterable[Source], *, chosen: Json, is_new: bool) -> Setup | None:
        return setups.setup_for(sources, self.kind.scheme)
