"""Which documents a run learns from, and which it is scored on.

Fixed parts decide first. A document without one is dealt once, so what is held out stays so.
Near-duplicates count as one document.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from typing import NamedTuple

from django.db import transaction

from annotate.corpus.models import Item, Part
from annotate.corpus.selectors import CHUNK
from annotate.learning import comparison
from annotate.learning.groups import RESERVED, Groups, document_of
from annotate.learning.models import HeldOutDecision
from annotate.learning.seen import unseen
from annotate.messages import tr
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project
from inference.errors import WenmaiError

EVERY = 5


class Division(NamedTuple):
    taught: list[Item]
    # By part, or under "" if any were dealt. The first gives the verdict.
    held_out: dict[str, list[Item]]
    groups: Groups
    fair: set[Item]  # which neither version will have learned from

    @property
    def scored(self) -> list[Item]:
        return [item for items in self.held_out.values() for item in items]

    def count_fair(self, items: Iterable[Item]) -> int:
        """In documents."""
        return len({self.groups.of(item) for item in items if item in self.fair})


def divide(
    project: Project, items: Sequence[Item], recipe: str | None = None, *, keep: bool = True
) -> Division:
    """Without `keep`, it is a preview and stores no decision.

    While dev, or else test, has too few documents for a verdict, those dealt out are added to it.
    """
    groups = Groups(project)
    group_of = {item: groups.of(item) for item in items}
    part_of = {item: groups.parts.get(group_of[item], "") for item in items}
    fair = unseen(project, [item for item in items if part_of[item] != Part.TRAIN], groups, recipe)
    reserved = {part: [item for item in items if part_of[item] == part] for part in RESERVED}
    reserved = {part: members for part, members in reserved.items() if members}
    part, judged = next(iter(reserved.items()), ("", []))
    lacking = comparison.MIN_DOCUMENTS - len({group_of[item] for item in fair.intersection(judged)})
    loose = {document_of(item): group_of[item] for item in fair if not part_of[item]}
    with transaction.atomic() if keep else nullcontext():
        decisions = (locked_project(project) if keep else project).held_out_decisions
        earlier = dict(decisions.values_list("document", "is_held_out"))
        sides = _deal(set(loose.values()), _sides(earlier, groups), lacking if part else len(loose))
        new = [
            HeldOutDecision(project=project, document=document, is_held_out=sides[group])
            for document, group in loose.items()
            if keep and document not in earlier
        ]
        HeldOutDecision.objects.bulk_create(new, batch_size=CHUNK)
    dealt = [item for item in items if not part_of[item] and sides.get(group_of[item])]
    if not part or (lacking > 0 and dealt):
        reserved.pop(part, None)
        reserved = {"": judged + dealt} | reserved
    barred = set(dealt)
    taught = [item for item in items if part_of[item] not in RESERVED and item not in barred]
    return Division(taught, reserved, groups, fair)


def never_learned(project: Project) -> set[int]:
    """The ids of the submitted items that models are scored on, with their twins and pieces."""
    groups = Groups(project)
    reserved = reserved_groups(project, groups)
    return {item for item, group in groups.by_item.items() if group in reserved}


def reserved_groups(project: Project, groups: Groups) -> set[str]:
    """Those in dev or test, and those without a part that have been dealt out."""
    sides = _sides(dict(project.held_out_decisions.values_list("document", "is_held_out")), groups)
    dealt = {group for group, is_held_out in sides.items() if is_held_out} - groups.parts.keys()
    return dealt | {group for group, part in groups.parts.items() if part in RESERVED}


def all_held_out() -> WenmaiError:
    return WenmaiError(
        tr(
            "Everything that is finished is in dev or test, or held out for scoring. "
            "Finish some more first."
        )
    )


def _sides(decisions: Mapping[str, bool], groups: Groups) -> dict[str, bool]:
    """Whether each group is held out. It is not if any of its documents was trained on."""
    sides: dict[str, bool] = {}
    for document, is_held_out in decisions.items():
        group = groups.of_document(document)
        sides[group] = sides.get(group, True) and is_held_out
    return sides


def _deal(loose: set[str], earlier: Mapping[str, bool], wanted: int) -> dict[str, bool]:
    """Holds out every fifth group as training first meets it, until there are `wanted`."""
    sides = dict(earlier)
    wanted -= sum(sides.get(group, False) for group in loose)
    for number, group in enumerate(sorted(loose - sides.keys()), len(sides) + 1):
        sides[group] = wanted > 0 and number % EVERY == 0
        wanted -= sides[group]
    return sides
