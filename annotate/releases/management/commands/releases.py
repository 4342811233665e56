from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.projects.models import Project
from annotate.projects.selectors import project_named, require_unarchived
from annotate.releases.draws import keep_release_draw
from annotate.releases.models import Release
from annotate.releases.services import delete_release


class Command(WenmaiCommand):
    help = "List a project's releases, delete one, or keep the draw of one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        action = parser.add_mutually_exclusive_group()
        action.add_argument("--delete", metavar="NAME")
        action.add_argument("--keep-draw", metavar="NAME", help="make its items' parts fixed")

    def handle(self, *, project: str, delete: str, keep_draw: str, **options: Any) -> None:
        self.migrate()
        found = project_named(project)
        if delete:
            require_unarchived(found)
            delete_release(_named(found, delete), None)
            self.stdout.write(f"{delete} deleted")
        elif keep_draw:
            count = keep_release_draw(_named(found, keep_draw), None)
            self.stdout.write(f"{count} got a fixed part")
        else:
            for one in found.releases.order_by("pk"):
                facts = (one.summary["format"], one.summary["counts"]["items"], one.sha256)
                self.stdout.write("\t".join(map(str, (one.name, one.created_at.date(), *facts))))


def _named(project: Project, name: str) -> Release:
    if release := project.releases.filter(name=name).first():
        return release
    names = ", ".join(project.releases.values_list("name", flat=True)) or "—"
    raise CommandError(f"There is no release named “{name}”. The releases are: {names}")
