"""What a new installation begins with."""

from itertools import count

from django.db import transaction

from annotate.accounts.models import User
from annotate.accounts.services import create_user
from annotate.corpus.imports import import_files
from annotate.formats.files import find_files
from annotate.projects.documents import Json
from annotate.projects.kinds import get_kind, kind_names
from annotate.projects.models import Project
from annotate.projects.services import create_project


@transaction.atomic
def set_up() -> tuple[User, str] | None:
    """If there is no superuser, make one and the demo projects. Return them and the password."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    kinds = list(map(get_kind, kind_names()))
    demos = [(kind, kind.demo) for kind in kinds if kind.demo]
    demos += [(kind, demo) for kind in kinds for demo in kind.further_demos]
    for kind, demo in demos:
        if not Project.objects.filter(name=demo.name).exists():
            options: Json = dict(demo.options)
            project = create_project(demo.name, kind=kind.name, **options)
            list(import_files(project, find_files([demo.files]), gold=False))
    names = (f"admin{number if number > 1 else ''}" for number in count(1))
    free = next(name for name in names if not User.objects.filter(folded_name=name).exists())
    return create_user(free, superuser=True)
