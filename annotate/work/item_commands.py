"""What the commands that select items share. Their flags are the list's filters."""

from typing import Any

from django.core.management import CommandError, CommandParser
from rest_framework.serializers import Serializer

from annotate.accounts.models import User
from annotate.config.api import summarise
from annotate.corpus.models import ItemStatus
from annotate.projects.documents import Json
from annotate.work.item_list import MARKS, PARTS


def add_selection_arguments(parser: CommandParser) -> None:
    group = parser.add_argument_group("which items")
    group.add_argument("--id", type=int, nargs="+", help="as list_items prints them")
    group.add_argument("--status", choices=ItemStatus.values)
    group.add_argument("--search", metavar="TEXT", help="part of a title or file name")
    group.add_argument("--person", metavar="NAME", help="who has or has submitted it")
    group.add_argument("--mark", choices=MARKS)
    group.add_argument("--part", choices=PARTS)
    group.add_argument("--where", metavar="KEY[=VALUE]", help="of its metadata")
    group.add_argument("--batch", type=int, help="the import, as undo_import lists them")
    for end in ("min", "max"):
        group.add_argument(f"--{end}-size", type=int, metavar="N", help="paragraphs or sentences")
        group.add_argument(f"--{end}-confidence", type=float, metavar="P", help="from 0 to 1")
    group.add_argument("--withdrawn", action="store_true", default=None)
    group.add_argument("--all", action="store_true", help="every item in the corpus")


def selection_from(options: Json, *, may_be_empty: bool = False) -> Json:
    """As a request's body has it. Leaving every flag out does not change every item."""
    names = ["status", "search", "mark", "part", "batch", "withdrawn"]
    names += ["min_size", "max_size", "min_confidence", "max_confidence"]
    wanted = {name: options[name] for name in names if options[name] is not None}
    if options["person"] is not None:
        wanted["person"] = person_named(options["person"])
    if options["where"] is not None:
        wanted |= zip(("key", "value"), options["where"].split("=", 1), strict=False)
    if not (wanted or options["id"] or options["all"] or may_be_empty):
        raise CommandError("Say which items: --id, a filter such as --search, or --all.")
    return {"filter": wanted} | ({"items": options["id"]} if options["id"] else {})


def person_named(name: str) -> int:
    if user := User.objects.filter(username=name).first():
        return user.pk
    raise CommandError(f"Nobody is named “{name}”.")


def checked(serializer: type[Serializer[Any]], data: Json) -> Json:
    form = serializer(data=data)
    if not form.is_valid():
        raise CommandError(summarise(form.errors))
    return dict(form.validated_data)
