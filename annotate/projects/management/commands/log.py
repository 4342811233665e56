from typing import Any

from django.core.management import CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.projects.log import events_of
from annotate.projects.selectors import project_named


class Command(WenmaiCommand):
    help = "Print who took back or changed what in a project, the latest first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT", nargs="?", help="default: deleted ones")

    def handle(self, *, project: str | None, **_: Any) -> None:
        self.migrate()
        for event in events_of(project_named(project) if project else None).iterator():
            when = event.created_at.isoformat(timespec="seconds")
            self.stdout.write(f"{when}\t{event.user or 'command line'}\t{event.message['en']}")
