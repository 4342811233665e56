"""Plans a correction of an item's text, and makes it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db import transaction
from rest_framework.exceptions import PermissionDenied

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.editions import NewEdition, text_rules
from annotate.corpus.models import Item
from annotate.corpus.signals import corpus_changed
from annotate.corrections.annotations import Effect, carry_over, plan_effects
from annotate.corrections.texts import new_editions, pieces_of, require_distinct, store
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.access import ADMIN, REVIEWER, has_role
from annotate.projects.corrections import ACTIONS, masks_in
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.projects.selectors import require_unarchived
from annotate.work import admission
from inference.errors import Message, WenmaiError
from inference.messages import joined


@dataclass(frozen=True)
class Plan:
    """What a change would do."""

    edition: NewEdition  # of the item that it was asked for
    pieces: list[tuple[NewEdition, list[Effect]]]  # the items that it changes, with their work

    @property
    def is_change(self) -> bool:
        return bool(self.pieces)

    @property
    def effects(self) -> list[Effect]:
        return [one for _, effects in self.pieces for one in effects]

    @property
    def returned(self) -> list[Effect]:
        return [one for one in self.effects if one.goes_back]

    @property
    def restored(self) -> list[Effect]:
        return [one for one in self.effects if one.is_restored]

    @property
    def losing(self) -> list[Effect]:
        return [one for one in self.effects if one.loses_labels]

    @property
    def other_parts(self) -> int:
        return sum(new is not self.edition for new, _ in self.pieces)


def plan_change(item: Item, user: User | None, *, edition: int, steps: list[Json]) -> Plan:
    """It stores nothing. `user` is None for the command line."""
    pieces = pieces_of(item)
    return _plan(pieces, pieces[pieces.index(item)], user, edition, steps)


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
    pieces = pieces_of(item, lock=True)
    item = pieces[pieces.index(item)]
    require_unarchived(item.project)
    if _is_repeated(item, user, edition, steps):
        return edition + 1
    plan = _plan(pieces, item, user, edition, steps)
    if returning is not None and any(one.annotation.pk not in returning for one in plan.returned):
        raise ConflictError(
            tr("Work was submitted meanwhile, which this would send back too. Nothing was changed.")
        )
    if plan.is_change:
        store(item.project, [new for new, _ in plan.pieces], user)
        carry_over(plan.pieces)
        log.record(item.project, user, "correct_text", _for_log(plan))
        corpus_changed.send(Project, project=item.project)
    return item.edition


def _plan(
    pieces: Sequence[Item], item: Item, user: User | None, edition: int, steps: list[Json]
) -> Plan:
    if user:
        require_permission(item, user, steps)
    if edition != item.edition:
        raise ConflictError(tr("The text was corrected after you opened it. Reload the page."))
    editions = list(new_editions(pieces, item, steps))
    planned = list(zip(editions, plan_effects(editions, user), strict=True))
    changed = [
        (new, effects)
        for new, effects in planned
        if new.changes_item or any(one.changes_labels for one in effects)
    ]
    require_distinct(item.project, [new for new, _ in changed])
    # Every piece records a mask, since a comment on one may name someone who is in another.
    is_everywhere = changed and masks_in(steps)
    return Plan(editions[pieces.index(item)], planned if is_everywhere else changed)


def actions_open_to(user: User, item: Item) -> Sequence[str]:
    """An admin may make any change, and other members those that are part of annotating."""
    rules = text_rules(item)
    if actions := ACTIONS if has_role(user, item.project, ADMIN) else rules.open_actions:
        return actions
    raise PermissionDenied


def require_permission(item: Item, user: User, steps: Sequence[Json]) -> None:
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
        number=plan.edition.item.pk,
        edition=plan.edition.item.edition,
        count=sum(one.is_outdated for one in plan.effects),
    )
    others = tr("Other pieces that changed with it: {count}.", count=plan.other_parts)
    return joined(head, *plan.edition.change.descriptions, *([others] if plan.other_parts else []))
