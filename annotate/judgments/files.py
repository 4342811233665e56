"""How judgments are imported and exported."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import filterfalse, groupby
from typing import ClassVar

from annotate.formats import jsonl
from annotate.formats.files import Refusal, Source, Twins, read_source
from annotate.formats.judgments import bio, brat, brat_writer, events
from annotate.formats.judgments.judgment import SENTENCES_PER_PART, Judgment
from annotate.formats.names import UniqueNames, safe_stem
from annotate.formats.readers import judgment_readers
from annotate.formats.spreadsheets import to_csv
from annotate.judgments import labels as head_labels
from annotate.judgments import setups
from annotate.judgments.documents import is_named, to_document, to_judgment
from annotate.messages import tr
from annotate.projects.documents import Document, Excerpt, Files, Json, Writer
from annotate.projects.rules import FileRules, Setup
from inference.errors import Message
from inference.schemes import Scheme

Named = tuple[Document, Judgment]  # the judgment has its name in the export
# Wenmai 0.1 stored every pasted judgment under one of these.
SHARED_NAMES = ("pasted.jsonl:1", "粘贴.jsonl:1")


def _stands_alone(content: Json) -> bool:
    """Whether it has one of SHARED_NAMES, and is a whole judgment in one item.

    The pieces of a longer one are linked only by that name, so they stay grouped by it.
    """
    is_only_part = content["part"] == 1 and len(content["sentences"]) < SENTENCES_PER_PART
    return content["document"] in SHARED_NAMES and is_only_part


def write_files(
    suffix: str, write: Callable[[Json], bytes], documents: Iterable[Document]
) -> Files:
    """One file for each that was imported. `write` takes one sentence."""
    for name, group in _by_file(documents, suffix):
        yield name, (Excerpt(b"".join(map(write, one.to_fields())), of) for of, one in group)


def write_conll(documents: Iterable[Document]) -> Files:
    def pieces(file: Iterable[Named]) -> Iterator[Excerpt]:
        for _, parts in groupby(file, key=lambda pair: pair[1].document):
            for at, (document, part) in enumerate(parts):
                yield Excerpt(bio.write_conll(part.to_fields(), is_first=not at), document)

    return ((name, pieces(file)) for name, file in _by_file(documents, ".conll"))


def _by_file(documents: Iterable[Document], suffix: str) -> Iterator[tuple[str, Iterator[Named]]]:
    names = UniqueNames()
    for stem, group in groupby(_named_apart(documents), key=lambda pair: pair[1].stem):
        yield names.take(stem, suffix), group


def _named_apart(documents: Iterable[Document]) -> Iterator[Named]:
    """Two whole judgments from files of one name would otherwise read back as one."""
    names, current = UniqueNames(), dict[str, str]()
    for document in documents:
        one = to_judgment(document)
        if one.text and one.part == 1:
            current[one.document] = names.take(one.document, "")
        yield document, replace(one, document=current.get(one.document, one.document))


def write_brat(scheme: Scheme, documents: Iterable[Document]) -> Files:
    """A .txt and an .ann file for each judgment."""
    names, judgments = UniqueNames(), _named_apart(documents)
    yield "annotation.conf", [Excerpt(brat_writer.write_configuration(scheme))]
    for _, group in groupby(judgments, key=lambda pair: (pair[1].stem, pair[1].document)):
        sources, parts = zip(*group, strict=True)
        first = parts[0]
        has_name = not first.text and is_named(first.document, first.source)
        stem = names.take(safe_stem(first.document) if has_name else first.stem, "")
        text, standoff = brat_writer.write([one for part in parts for one in part.sentences])
        yield f"{stem}.txt", [Excerpt(text, *sources)]
        yield f"{stem}.ann", [Excerpt(standoff, *sources)]


def write_events(scheme: Scheme, documents: Iterable[Document]) -> Files:
    """One table for all of them."""
    named = list(_named_apart(documents))
    header, *tables = events.tables_of([judgment for _, judgment in named], scheme)
    rows = (
        Excerpt(to_csv(table).removeprefix(BOM_UTF8), document)
        for (document, _), table in zip(named, tables, strict=True)
    )
    yield "events.csv", [Excerpt(to_csv(header)), *rows]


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
            "jsonl": partial(write_files, ".jsonl", jsonl.write),
            "csv": partial(write_events, self.kind.scheme),
            "brat": partial(write_brat, self.kind.scheme),
            "bio": partial(write_files, ".bio", bio.write),
            "conll": write_conll,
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

    def bare_labels(self, document: Document) -> Json:
        sentences = [
            {"length": len(one.text), "units": [unit.to_dict() for unit in one.units or ()]}
            for one in to_judgment(document).sentences
        ]
        return {"sentences": sentences}

    def setup_for(self, sources: Iterable[Source], *, chosen: Json, is_new: bool) -> Setup | None:
        return setups.setup_for(sources, self.kind.scheme)
