"""Changes a project's scheme. Work follows as it is read, so one short transaction does it."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project, require_unarchived
from annotate.schemes.describing import count, describe
from annotate.schemes.edits import Edit, plan
from annotate.schemes.impact import Impact, impact_of
from inference.errors import Message
from inference.messages import joined

UNCONFIRMED = tr("Nothing is changed until this is confirmed.")


@dataclass(frozen=True)
class Preview:
    edit: Edit
    impact: Impact

    @property
    def changes(self) -> list[Message]:
        return list(describe(self.edit))

    @property
    def message(self) -> Message:
        return joined(*self.changes, *([count(self.impact)] if self.edit.carries else []))


def preview(project: Project, *, base: str | None = None, **asked: Any) -> Preview:
    """`base` is the digest of the scheme that was edited. The rest is as for `plan`."""
    _require_base(project, base)
    edit = plan(project.rules, **asked)
    return Preview(edit, impact_of(project, edit))


def change_scheme(project: Project, user: User | None, shown: Preview, *, confirm: bool) -> Project:
    """One that alters anyone's work needs `confirm`. Returns the project as it is afterwards."""
    change = shown.edit.change
    if shown.impact.uses and not confirm:
        raise ConflictError(joined(shown.message, UNCONFIRMED))
    with transaction.atomic():
        # Two admins race here, and the second finds another scheme than the one they edited.
        now = locked_project(project)
        require_unarchived(now)
        _require_base(now, project.scheme_digest)
        if not shown.changes:
            return now
        now.scheme = change.scheme.to_dict()
        if shown.edit.carries:
            now.scheme_version += 1
            now.scheme_changes.create(
                number=now.scheme_version,
                rules=change.scheme.to_rules(),
                moves=change.moves,
                retired=change.retired,
                splits_lists=change.splits_lists,
            )
        now.save(update_fields=["scheme", "scheme_version"])
        log.record(now, user, "scheme", joined(tr("Changed the scheme."), shown.message))
    return now


def _require_base(project: Project, base: str | None) -> None:
    if base not in (None, project.scheme_digest):
        raise ConflictError(tr("Someone else changed the scheme after you began to edit it."))
