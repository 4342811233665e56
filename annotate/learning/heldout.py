"""Which documents are held out. One is dealt once, so no version ever trains on a held-out one."""

import hashlib
from collections.abc import Sequence

from django.db import transaction

from annotate.corpus.models import Item
from annotate.corpus.selectors import CHUNK
from annotate.learning.models import HeldOutDecision
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project
from inference.errors import WenmaiError

EVERY = 5


def document_of(item: Item) -> str:
    """The parts of a judgment, and loose sentences that name it, are one document."""
    origin = item.project.rules.origin(item.to_document())
    return hashlib.sha256(origin.encode()).hexdigest() if origin else item.digest


def divide(project: Project, items: Sequence[Item]) -> tuple[list[Item], list[Item]]:
    """Those to train on, and those held out: every fifth document, as training first meets it."""
    documents = [document_of(item) for item in items]
    with transaction.atomic():
        sides = dict(
            locked_project(project).held_out_decisions.values_list("document", "is_held_out")
        )
        new = [
            HeldOutDecision(project=project, document=document, is_held_out=number % EVERY == 0)
            for number, document in enumerate(sorted(set(documents) - set(sides)), len(sides) + 1)
        ]
        HeldOutDecision.objects.bulk_create(new, batch_size=CHUNK)
    sides |= {side.document: side.is_held_out for side in new}
    taught, held_out = (
        [item for item, document in zip(items, documents, strict=True) if sides[document] == side]
        for side in (False, True)
    )
    if not taught:
        raise WenmaiError(
            "Everything that is finished is held out for scoring. Finish some more first.",
            "已完成的文本都留作评测之用。请先再完成一些。",
        )
    return taught, held_out
