"""Finds what train, dev and test have in common: near-duplicates, and pieces of one document."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from annotate.corpus.near_duplicates import twin_groups
from annotate.corpus.remarks import Outcome
from annotate.corpus.selectors import in_chunks
from annotate.messages import tr
from annotate.projects.models import Project
from inference.errors import Message


class Placed(NamedTuple):
    pk: int
    source: str
    part: str


def overlaps(project: Project, given: Collection[int]) -> Iterator[Outcome]:
    """The overlaps in which one of the two texts is among the ids `given`."""
    if not given:
        return
    twins, kind = twin_groups(project), project.get_kind()
    firsts: dict[str | int, Placed] = {}  # by a document's name, and by a group of twins
    for item in in_chunks(project.items.in_corpus().exclude(part="").select_related("final")):
        item.project = project
        shared = kind.files.origin(item.to_document()), twins.get(item.pk)
        placed = Placed(item.pk, item.source, item.part)
        met = [(key, firsts.setdefault(key, placed)) for key in shared if key]
        for key, first in met:
            if first.part != item.part and (item.pk in given or first.pk in given):
                message = _message(placed, first, is_twin=isinstance(key, int))
                yield Outcome(item.source, "overlap", message)
                break


def _message(item: Placed, other: Placed, *, is_twin: bool) -> Message:
    part, name, other_part = item.part, other.source, other.part
    if is_twin:
        return tr(
            "It is in {part}, but its near-duplicate {name} is in {other_part}.",
            part=part,
            name=name,
            other_part=other_part,
        )
    return tr(
        "It is in {part}, but {name}, from the same document, is in {other_part}.",
        part=part,
        name=name,
        other_part=other_part,
    )
