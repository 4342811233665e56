"""Corrects an item's text, whether or not work on it has begun."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db import transaction
from rest_framework.exceptions import PermissionDenied

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.editions import text_rules
from annotate.corpus.models import Item
from annotate.corpus.rewriting import Rewriting, parts_of, require_distinct, rewrite_parts, store
from annotate.corpus.signals import corpus_changed
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.access import ADMIN, REVIEWER, has_role
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.projects.selectors import require_unarchived
from annotate.projects.text_changes import ACTIONS, masks_in
from annotate.work import admission
from annotate.work.carrying import Carriage, carry_over, plan_carriages
from inference.errors import Message, WenmaiError
from inference.messages import joined


@dataclass(frozen=True)
class Plan:
    """What a change would do."""

    own: Rewriting  # of the item that it was asked for
    parts: list[tuple[Rewriting, list[Carriage]]]  # the items that it changes, with their work

    @property
    def is_change(self) -> bool:
        return bool(self.parts)

    @property
    def carriages(self) -> list[Carriage]:
        return [one for _, carriages in self.parts for one in carriages]

    @property
    def returned(self) -> list[Carriage]:
        return [one for one in self.carriages if one.goes_back]

    @property
    def restored(self) -> list[Carriage]:
        return [one for one in self.carriages if one.comes_back]

    @property
    def losing(self) -> list[Carriage]:
        return [one for one in self.carriages if one.loses_labels]

    @property
    def other_parts(self) -> int:
        return sum(rewriting is not self.own for rewriting, _ in self.parts)


def plan_change(item: Item, user: User | None, *, edition: int, steps: list[Json]) -> Plan:
    """It stores nothing. `user` is None for the command line."""
    parts = parts_of(item)
    return _plan(parts, parts[parts.index(item)], user, edition, steps)


@transaction.atomic
def change_text(
    item: Item,
    user: User | None,
    *,
    edition: int,
    steps: list[Json],
    returning: Collection[int] | None = None,
) -> int:
    """Make the change, and return the item's edition. Asking again has no second effect.

    `returning` names the annotations that the person was told would go back.
    """
    parts = parts_of(item, lock=True)
    item = parts[parts.index(item)]
    require_unarchived(item.project)
    if _is_repeated(item, user, edition, steps):
        return edition + 1
    plan = _plan(parts, item, user, edition, steps)
    if returning is not None and any(one.annotation.pk not in returning for one in plan.returned):
        raise ConflictError(
            tr("Work was submitted meanwhile, which this would send back too. Nothing was changed.")
        )
    if plan.is_change:
        store(item.project, [rewriting for rewriting, _ in plan.parts], user)
        carry_over(plan.parts)
        log.record(item.project, user, "correct_text", _for_log(plan))
        corpus_changed.send(Project, project=item.project)
    return item.edition


def _plan(
    parts: Sequence[Item], item: Item, user: User | None, edition: int, steps: list[Json]
) -> Plan:
    if user:
        require_leave(item, user, steps)
    if edition != item.edition:
        raise ConflictError(tr("The text was corrected after you opened it. Reload the page."))
    rewritings = list(rewrite_parts(parts, item, steps))
    planned = list(zip(rewritings, plan_carriages(rewritings, user), strict=True))
    changed = [
        (rewriting, carriages)
        for rewriting, carriages in planned
        if rewriting.changes_item or any(one.changes_labels for one in carriages)
    ]
    require_distinct(item.project, [rewriting for rewriting, _ in changed])
    # Every piece records a mask, since a comment on one may name someone who is in another.
    is_everywhere = changed and masks_in(steps)
    return Plan(rewritings[parts.index(item)], planned if is_everywhere else changed)


def actions_open_to(user: User, item: Item) -> Sequence[str]:
    """An admin may make any change, and other members those that are part of annotating."""
    rules = text_rules(item)
    if actions := ACTIONS if has_role(user, item.project, ADMIN) else rules.open_actions:
        return actions
    raise PermissionDenied


def require_leave(item: Item, user: User, steps: Sequence[Json]) -> None:
    """An annotator must be free to work on the item, and never undoes anyone else's submission."""
    allowed = actions_open_to(user, item)
    if any(step["action"] not in allowed for step in steps):
        raise PermissionDenied
    if has_role(user, item.project, REVIEWER):
        return
    others = item.annotations.exclude(submitted_at=None).exclude(author=user, is_review=False)
    if others.exists():
        raise WenmaiError(
            tr(
                "This would change the text under someone else's work, so only a reviewer or an "
                "admin can do it. Flag the text, and say what it needs."
            )
        )
    has_begun = item.annotations.filter(author=user).exists()
    if lock := admission.lock_of(item, user, has_begun=has_begun):
        raise admission.refusal(lock)


def _is_repeated(item: Item, user: User | None, edition: int, steps: Sequence[Json]) -> bool:
    made = item.earlier_texts.filter(edition=edition, replaced_by=user).values_list("steps")
    return any(
        len(stored) >= len(steps) > 0
        and all(kept == kept | asked for kept, asked in zip(stored, steps, strict=False))
        and all(extra["action"] not in ACTIONS for extra in stored[len(steps) :])
        for (stored,) in made
    )


def _for_log(plan: Plan) -> Message:
    head = tr(
        "Corrected item {number} (edition {edition}; submissions to check again: {count}).",
        number=plan.own.item.pk,
        edition=plan.own.item.edition,
        count=sum(one.needs_look for one in plan.carriages),
    )
    others = tr("Other pieces that changed with it: {count}.", count=plan.other_parts)
    return joined(head, *plan.own.change.descriptions, *([others] if plan.other_parts else []))
