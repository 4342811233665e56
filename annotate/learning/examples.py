"""Labelled documents to learn from or to score on, each with the part of its group."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from annotate.corpus.editions import content_at
from annotate.corpus.models import Item
from annotate.corpus.selectors import finished_items, in_chunks
from annotate.learning.groups import Groups, group_documents, strictest
from annotate.projects.documents import Document
from annotate.projects.kinds import Kind
from annotate.projects.models import Project


def as_annotated(item: Item) -> Item:
    """A finished item, with the text that its final revision is about. It is not to be saved."""
    assert item.final
    item.content = content_at(item, item.final.edition)
    return item


def of_project(project: Project) -> Iterator[Document]:
    groups = Groups(project)
    for item in map(as_annotated, in_chunks(finished_items(project))):
        yield replace(item.to_document(), part=groups.parts.get(groups.of(item), ""))


def with_whole_parts(kind: Kind, documents: Sequence[Document]) -> list[Document]:
    """Pieces of one document, and twins, may have come in different parts."""
    named = list(zip(group_documents(kind, documents), documents, strict=True))
    parts = strictest((group, document.part) for group, document in named)
    return [replace(one, part=parts[group]) for group, one in named]


def apart_from(
    kind: Kind, tests: Sequence[Document], documents: Sequence[Document]
) -> list[Document]:
    """The documents that are in no group with any of the tests."""
    groups = group_documents(kind, [*documents, *tests])
    tested = set(groups[len(documents) :])
    return [one for one, group in zip(documents, groups, strict=False) if group not in tested]
