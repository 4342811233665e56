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

DEMOS = {
    "articles": "示例文章（虚构） Demo articles (fictional)",
    "judgments": "示例文书（虚构） Demo judgments (fictional)",
}
DEMO_FILES = Path(__file__).parent / "demo"


@transaction.atomic
def set_up() -> tuple[User, str] | None:
    """If there is no superuser, make one and the demo projects. Return them and the password."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    for kind, name in DEMOS.items():
        if not Project.objects.filter(name=name).exists():
            demo = create_project(name, kind=kind)
            list(import_files(demo, find_files([DEMO_FILES / kind]), gold=False))
    names = (f"admin{number if number > 1 else ''}" for number in count(1))
    free = next(name for name in names if not User.objects.filter(username=name).exists())
    return create_user(free, superuser=True)
