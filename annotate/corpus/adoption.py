"""A project without texts takes on the options and the scheme that its first files call for."""

from collections.abc import Iterable

from django.db import transaction

from annotate.accounts.models import User
from annotate.formats.files import File, Refusal
from annotate.formats.options import Reading
from annotate.projects import log
from annotate.projects.documents import Json
from annotate.projects.kinds import setup_for
from annotate.projects.models import Project
from annotate.projects.rules import Setup
from annotate.projects.selectors import locked_project
from annotate.projects.services import configure
from inference.errors import Message


def planned_setup(
    project: Project,
    files: Iterable[File | Refusal],
    reading: Reading,
    *,
    chosen: Json | None = None,
    is_new: bool = False,
) -> Setup | None:
    if project.items.exists():
        return None
    return setup_for(project.get_kind(), files, reading, chosen=chosen or {}, is_new=is_new)


def adopt(
    project: Project,
    files: Iterable[File | Refusal],
    reading: Reading,
    *,
    by: User | None = None,
    chosen: Json | None = None,
    is_new: bool = False,
) -> Message | None:
    """Describes what changed. `chosen` and `is_new` are as for `FileRules.setup_for`."""
    if not (setup := planned_setup(project, files, reading, chosen=chosen, is_new=is_new)):
        return None
    with transaction.atomic():
        # Another import, or an edit of the scheme, may have come while the files were read.
        now = locked_project(project)
        is_due = not now.items.exists() and now.scheme == project.scheme
        if is_due:
            configure(now, by=by, scheme=setup.scheme.to_dict(), **setup.options)
            log.record(now, by, "import", setup.description)
    project.refresh_from_db()
    return setup.description if is_due else None
