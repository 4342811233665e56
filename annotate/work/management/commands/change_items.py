from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.projects.documents import Json
from annotate.projects.selectors import project_named
from annotate.work import bulk, stepwise
from annotate.work.item_commands import (
    add_selection_arguments,
    checked,
    person_named,
    selection_from,
)
from annotate.work.item_list import selected
from annotate.work.item_serializers import BulkSerializer, ItemDetailsSerializer

TAKES = {
    "assign": "NAME",
    "slots": "1-5",
    "part": "train|dev|test|none",
    "metadata": "KEY=VALUE, or KEY alone to remove it",
    "retitle": "TITLE",
}


class Command(WenmaiCommand):
    help = "Withdraw, restore, protect, assign or describe the items that match."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("action", choices=(*bulk.ACTIONS, "retitle"))
        about = "; ".join(f"{action}: {value}" for action, value in TAKES.items())
        parser.add_argument("value", metavar="VALUE", nargs="?", help=about)
        add_selection_arguments(parser)

    def handle(self, *, project: str, action: str, value: str | None, **options: Any) -> None:
        self.migrate()
        if (action in TAKES) != (value is not None):
            raise CommandError(f"{action} takes {TAKES.get(action, 'no value')}.")
        target, selection = project_named(project), selection_from(options)
        if action == "retitle":
            items = selected(target, selection["filter"], options["id"])
            if (count := items.count()) != 1:
                raise CommandError(f"A title is for one item, but {count} match.")
            bulk.edit(items.get(), None, **checked(ItemDetailsSerializer, {"title": value}))
            return
        form = checked(BulkSerializer, {"action": action} | selection | _given(action, value))
        stepwise.finish_earlier(target, self.progress)
        items = selected(target, form["filter"], form.get("items"))
        done = bulk.act(target, items, form["action"], None, progress=self.progress)
        if done.pieces:
            self.say(f"Other pieces of the same long texts, which count too: {done.pieces}.")
        self.stdout.write(f"{done.changed} changed, of {done.matched} that match")


def _given(action: str, value: str | None) -> Json:
    if value is None:
        return {}
    if action == "assign":
        return {"person": person_named(value)}
    key, is_set, text = value.partition("=")
    return {action: {key: text if is_set else None} if action == "metadata" else value}
