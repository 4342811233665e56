"""Labelled documents to learn from or to score on, each with the part of its whole document."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from annotate.corpus.editions import content_at
from annotate.corpus.models import Item
from annotate.corpus.selectors import finished_items, in_chunks
from annotate.learning.heldout import document_of, fixed_parts, strictest
from annotate.projects.documents import Document
from annotate.projects.kinds import Kind
from annotate.projects.models import Project


def as_annotated(item: Item) -> Item:
    """A finished item, with the text that its final revision is about. It is not to be saved."""
    assert item.final
    item.content = content_at(item, item.final.edition)
    return item


def of_project(project: Project) -> Iterator[Document]:
    parts = fixed_parts(project)
    for item in map(as_annotated, in_chunks(finished_items(project))):
        yield replace(item.to_document(), part=parts.get(document_of(item), ""))


def with_whole_parts(kind: Kind, documents: Iterable[Document]) -> list[Document]:
    """Pieces of one document may have come in different parts."""
    named = [(kind.origin(document), document) for document in documents]
    parts = strictest((origin, document.part) for origin, document in named if origin)
    return [replace(one, part=parts[origin]) if origin else one for origin, one in named]
