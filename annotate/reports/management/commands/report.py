from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.formats.spreadsheets import to_csv
from annotate.projects.selectors import project_named
from annotate.reports.dashboard import items_of
from annotate.reports.downloads import TABLES


class Command(WenmaiCommand):
    help = "Print one of the dashboard's tables as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("table", choices=TABLES)
        parser.add_argument("--by", metavar="KEY", default="", help="break it down by metadata")
        parser.add_argument("--value", help="only the items with this value under that key")

    def handle(self, *, project: str, table: str, by: str, value: str | None, **_: Any) -> None:
        self.migrate()
        if value is not None and not by:
            raise CommandError("--value needs --by.")
        rows = TABLES[table](items_of(project_named(project), by, value), by)
        self.stdout.write(to_csv(rows).decode("utf-8-sig").replace("\r\n", "\n"), ending="")
