"""Which documents a run learns from, and which it is scored on.

Fixed parts decide first. A document without one is dealt once, so what is held out stays so.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db import transaction

from annotate.corpus.models import Item, Part
from annotate.corpus.selectors import CHUNK, in_chunks
from annotate.learning.models import HeldOutDecision
from annotate.messages import tr
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project
from inference.errors import WenmaiError

EVERY = 5
RESERVED = (Part.DEV.value, Part.TEST.value)  # never learned from; the first that exists decides


class Division(NamedTuple):
    taught: list[Item]
    held_out: dict[str, list[Item]]  # by part, or under "" for the fifth that was dealt

    @property
    def scored(self) -> list[Item]:
        return [item for items in self.held_out.values() for item in items]


def document_of(item: Item) -> str:
    """The pieces of a judgment, and loose sentences that name it, are one document."""
    origin = item.project.rules.origin(item.to_document())
    return hashlib.sha256(origin.encode()).hexdigest() if origin else item.digest


def strictest(pieces: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Each document's part, from its pieces'. Test goes before dev, and dev before train."""
    return dict(sorted(pieces, key=lambda piece: ["", *Part.values].index(piece[1])))


def fixed_parts(project: Project) -> dict[str, str]:
    """By document. A piece counts even while it is unfinished or withdrawn."""
    items = in_chunks(project.items.exclude(part="").select_related("final"))
    return strictest((document_of(item), item.part) for item in items)


def divide(project: Project, items: Sequence[Item]) -> Division:
    parts, documents = fixed_parts(project), {item: document_of(item) for item in items}
    held_out = {part: [i for i in items if parts.get(documents[i]) == part] for part in RESERVED}
    held_out = {part: own for part, own in held_out.items() if own}
    loose = set(documents.values()) - parts.keys()
    sides = _deal(project, loose, holds_out=not held_out)
    dealt_out = {document for document in loose if sides[document]}
    learnable = (loose - dealt_out) | {one for one, part in parts.items() if part == Part.TRAIN}
    if not (taught := [item for item in items if documents[item] in learnable]):
        raise all_held_out()
    return Division(taught, held_out or {"": [i for i in items if documents[i] in dealt_out]})


def all_held_out() -> WenmaiError:
    return WenmaiError(
        tr(
            "Everything that is finished is in dev or test, or held out for scoring. "
            "Finish some more first."
        )
    )


@transaction.atomic
def _deal(project: Project, documents: set[str], *, holds_out: bool) -> Mapping[str, bool]:
    """Whether each is held out: every fifth, as training first meets them."""
    sides = dict(locked_project(project).held_out_decisions.values_list("document", "is_held_out"))
    new = {
        document: holds_out and number % EVERY == 0
        for number, document in enumerate(sorted(documents - sides.keys()), len(sides) + 1)
    }
    HeldOutDecision.objects.bulk_create(
        (HeldOutDecision(project=project, document=d, is_held_out=out) for d, out in new.items()),
        batch_size=CHUNK,
    )
    return sides | new
