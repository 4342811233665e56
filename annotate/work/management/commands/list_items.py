import json
from typing import Any

from django.core.management import CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.projects.selectors import project_named
from annotate.work.item_commands import add_selection_arguments, checked, selection_from
from annotate.work.item_list import selected
from annotate.work.item_serializers import SelectionSerializer

FIELDS = (
    *("id", "title", "source", "size", "status", "slots", "part"),
    *("is_protected", "is_withdrawn", "batch", "metadata"),
)


class Command(WenmaiCommand):
    help = "Print one JSON line for each of a project's items, or for those that match."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        add_selection_arguments(parser)

    def handle(self, *, project: str, **options: Any) -> None:
        self.migrate()
        form = checked(SelectionSerializer, selection_from(options, may_be_empty=True))
        items = selected(project_named(project), form["filter"], form.get("items"))
        for row in items.values(*FIELDS).iterator():
            self.stdout.write(json.dumps(row, ensure_ascii=False))
