"""What a new installation begins with."""

from itertools import count
from pathlib import Path

from django.db import transaction

from annotate.accounts.models import User
from annotate.accounts.services import create_user
from annotate.formats.files import find_files
from annotate.projects.importing import import_files
from annotate.projects.models import Project
from annotate.projects.services import create_project

DEMO_NAME = "示例（虚构） Demo (fictional)"
DEMO_FILES = Path(__file__).parent / "demo"


@transaction.atomic
def set_up() -> tuple[User, str] | None:
    """If there is no superuser, make one and the demo project, and return them and the password."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    if not Project.objects.filter(name=DEMO_NAME).exists():
        demo = create_project(DEMO_NAME, kind="articles")
        list(import_files(demo, find_files([DEMO_FILES]), gold=False))
    names = (f"admin{number if number > 1 else ''}" for number in count(1))
    free = next(name for name in names if not User.objects.filter(username=name).exists())
    return create_user(free, superuser=True)
