from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.accounts.services import user_named
from annotate.config.commands import WenmaiCommand
from annotate.formats.spreadsheets import to_csv
from annotate.projects.selectors import project_named
from annotate.reports.serializers import StatementQuerySerializer
from annotate.reports.statements import lines_table, statements, totals_table


class Command(WenmaiCommand):
    help = "Print each person's texts, their size, active time and send-backs, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("--from", dest="first", metavar="YYYY-MM-DD", help="the first day")
        parser.add_argument("--to", dest="last", metavar="YYYY-MM-DD", help="the last day")
        parser.add_argument("--zone", help="where days begin, as Asia/Shanghai; default: UTC")
        parser.add_argument("--person", metavar="NAME", help="a row for each of their texts")

    def handle(self, *, project: str, person: str | None, **options: Any) -> None:
        self.migrate()
        given = {name: options[name] for name in ("first", "last", "zone") if options[name]}
        query = StatementQuerySerializer(data=given)
        if not query.is_valid():
            wrong = next(iter(query.errors))
            kind = "a time zone, as Asia/Shanghai" if wrong == "zone" else "a date, as 2031-03-07"
            raise CommandError(f"“{given[wrong]}” is not {kind}.")
        user = user_named(person).pk if person else None
        found = statements(project_named(project), person=user, **query.validated_data)
        table = to_csv(lines_table(found) if person else totals_table(found))
        self.stdout.write(table.decode("utf-8-sig").replace("\r\n", "\n"), ending="")
