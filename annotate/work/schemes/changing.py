"""Changes a project's scheme. Labels are converted when read, so no revision is rewritten."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project, require_unarchived
from annotate.work import stepwise
from annotate.work.final_annotation import settle
from annotate.work.schemes.describing import count, describe, describe_effects
from annotate.work.schemes.edits import Edit, plan
from annotate.work.schemes.history import plan_undoing
from annotate.work.schemes.impact import Impact, impact_of
from inference.errors import Message, SchemeError
from inference.messages import joined

STALE = tr("Someone else changed the scheme after you began to edit it.")
UNCONFIRMED = tr("Nothing is changed until this is confirmed.")


@dataclass(frozen=True)
class Preview:
    edit: Edit
    impact: Impact

    @property
    def changes(self) -> list[Message]:
        return list(describe(self.edit))

    @property
    def effects(self) -> list[Message]:
        return list(describe_effects(self.edit, self.impact))

    @property
    def message(self) -> Message:
        counts = [count(self.impact)] if self.edit.carries else []
        return joined(*self.changes, *counts, *self.effects)


def preview(
    project: Project, *, base: str | None = None, undo: int | None = None, **asked: Any
) -> Preview:
    """`base` is the digest of the scheme that was edited. `undo` is the id of a `SchemeEdit`.

    The rest is as for `plan`.
    """
    _require_base(project, base)
    if undo and any(asked.values()):
        raise SchemeError(tr("A change cannot be undone together with another edit."))
    edit = plan_undoing(project, undo) if undo else plan(project.get_kind(), **asked)
    return Preview(edit, impact_of(project, edit))


def change_scheme(project: Project, user: User | None, shown: Preview, *, confirm: bool) -> Project:
    """One that alters anyone's work needs `confirm`. Returns the project as it is afterwards."""
    if shown.impact.alters_work and not confirm:
        raise ConflictError(joined(shown.message, UNCONFIRMED))
    with transaction.atomic():
        # Two admins race here, and the second finds another scheme than the one they edited.
        now = locked_project(project)
        require_unarchived(now)
        _require_base(now, project.scheme_digest)
        if now.scheme_version != project.scheme_version:  # changed, and changed back
            raise ConflictError(STALE)
        if not (shown.changes or shown.edit.carries):
            return now
        now.scheme_edits.create(
            scheme=now.scheme,
            scheme_version=now.scheme_version,
            digest=now.scheme_digest,
            changes=shown.changes,
            author=user,
        )
        now.scheme = shown.edit.after.to_dict()
        for step in shown.edit.steps:
            now.scheme_version += 1
            now.scheme_changes.create(
                number=now.scheme_version,
                rules=step.scheme.to_rules(),
                moves=step.moves,
                retired=step.retired,
                splits_lists=step.splits_lists,
                restores=step.restores,
            )
        now.save(update_fields=["scheme", "scheme_version"])
        for item in stepwise.lock(shown.impact.disputed):
            settle(item)
        log.record(now, user, "scheme", joined(tr("Changed the scheme."), shown.message))
    return now


def _require_base(project: Project, base: str | None) -> None:
    if base not in (None, project.scheme_digest):
        raise ConflictError(STALE)
