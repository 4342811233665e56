"""How articles are imported and exported, and the unit and the scheme that files call for."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from annotate.articles import summaries, writing
from annotate.articles.documents import is_segmented, to_document, to_labels
from annotate.formats import trees
from annotate.formats.article import segment_fields
from annotate.formats.files import UNREADABLE, Refusal, Source, read_source
from annotate.formats.readers import article_readers
from annotate.formats.trees.reading import READERS
from annotate.messages import tr
from annotate.projects.documents import Document, Json, Writer
from annotate.projects.rules import (
    FileRules,
    Setup,
)
from inference.discourse.config import unit_of
from inference.errors import Message, WenmaiError
from inference.messages import joined
from inference.schemes import GCDT, MCDTB, Scheme
from inference.schemes.declarations import Declaration, declarations_of, from_declarations

SEGMENTS = re.compile(r'"segments"\s*:\s*\[\s*\{[^{}]{0,80}"paragraph"\s*:')
TAKES_CLAUSES = tr("These files are segmented, so the project's unit becomes the clause.")


class Requirements(NamedTuple):
    is_segmented: bool
    declarations: list[Declaration]  # of all the rs3 headers, and of the relations that trees use

    @property
    def are_mcdtb(self) -> bool:
        return {name for name, _ in self.declarations} == set(MCDTB.names)


def requirements_of(sources: Iterable[Source]) -> Requirements:
    """Files that cannot be read are skipped here. The import reports them."""
    has_segments, has_header, declarations = False, False, dict[Declaration, None]()
    for source in sources:
        with suppress(WenmaiError, *UNREADABLE):
            if read := READERS.get(source.suffix):
                found = next((one for one in read(source) if not isinstance(one, Refusal)), None)
                if found is None:
                    continue
                declared = dict.fromkeys(found.declarations)
                if declared.keys() - declarations.keys():  # a name or their number may be refused
                    from_declarations(declarations | declared)
                has_segments, declarations = True, declarations | declared
                has_header = has_header or bool(found.original)
            elif source.suffix in (".jsonl", ".json") and not has_segments:
                has_segments = bool(SEGMENTS.search(source.text))
    if declarations and not has_header:  # a .dis or .rsd file names only the relations that it uses
        for scheme in (GCDT, MCDTB):
            if declarations.keys() <= set(whole := declarations_of(scheme)):
                return Requirements(has_segments, whole)
    return Requirements(has_segments, list(declarations))


def scheme_for(required: Requirements, current: Scheme) -> Scheme | None:
    """None keeps the project's scheme. An edited scheme is never replaced."""
    if not required.declarations or current not in (MCDTB, GCDT):
        return None
    return MCDTB if required.are_mcdtb else from_declarations(required.declarations)


def describe_scheme(scheme: Scheme) -> Message:
    return tr(
        "The project's scheme becomes that of the files (relations: {count}).",
        count=len(scheme.names),
    )


class ArticleFiles(FileRules):
    twins = trees.TWINS
    unfinished_formats = writing.HOLD_FORESTS
    suggestion_names = summaries.NAMES

    def read(self, source: Source) -> Iterator[Document | Refusal]:
        for article in read_source(
            source, article_readers(scheme=self.kind.scheme, unit=unit_of(self.kind.options))
        ):
            yield article if isinstance(article, Refusal) else to_document(article)

    def outline(self, document: Document) -> tuple[str, list[str]]:
        content = document.content
        heading = "\n".join(filter(None, (content["title"], content["dateline"])))
        return heading, content["paragraphs"]

    def setup_for(self, sources: Iterable[Source], *, chosen: Json, is_new: bool) -> Setup | None:
        required = requirements_of(sources)
        # rs3 files with MCDTB's relations are an export of paragraph trees.
        keeps_unit = (
            is_segmented(self.kind.options)
            or "unit" in chosen
            or (required.are_mcdtb and not is_new)
        )
        options = {"unit": "clause"} if required.is_segmented and not keeps_unit else {}
        scheme = scheme_for(required, self.kind.scheme)
        changes = [TAKES_CLAUSES] if options else []
        if scheme and scheme != self.kind.scheme:
            changes.append(describe_scheme(scheme))
        kept = GCDT if options and self.kind.scheme == MCDTB else self.kind.scheme
        return Setup(options, scheme or kept, joined(*changes)) if changes else None

    @property
    def writers(self) -> Mapping[str, Writer]:
        return {name: partial(writing.write, name, self.kind.scheme) for name in writing.FORMATS}

    def obstacle(self, format: str) -> Message | None:
        return writing.obstacle(
            format, self.kind.scheme, is_segmented=is_segmented(self.kind.options)
        )

    def losses(self, format: str, document: Document) -> Sequence[Message]:
        return writing.losses(format, self.kind.scheme, document)

    def bare_labels(self, document: Document) -> Json:
        labels = to_labels(document.content, document.labels, self.kind.scheme)
        tree = {**segment_fields(labels.segments), "nodes": labels.to_dict()["nodes"]}
        overruled = [one.to_dict() for one in labels.overruled]
        return tree | {"functions": overruled} if overruled else tree

    def count_suggestions(self, format: str, document: Document) -> Mapping[str, Mapping[str, int]]:
        content, labels = document.content, document.labels
        if is_segmented(self.kind.options) or format not in writing.HOLD_SUMMARIES or not labels:
            return {}
        parsed = to_labels(content, labels, self.kind.scheme)
        return summaries.count(labels.get("confirmed"), parsed, content["paragraphs"])
