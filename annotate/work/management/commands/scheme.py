import json
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.projects.schemes import named_or_read
from annotate.projects.selectors import project_named
from annotate.work.schemes.changing import change_scheme, preview


class Command(WenmaiCommand):
    help = "Print a project's scheme as JSON, or change it. Work and predictions follow."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument(
            "--set",
            metavar="SCHEME",
            dest="whole",
            help="mcdtb, gcdt, arguments, heads, blank, or a .json, .rs3, .rs4 or .rel file",
        )
        pair: dict[str, Any] = {"nargs": 2, "action": "append", "default": []}
        parser.add_argument("--rename", metavar=("OLD", "NEW"), **pair)
        parser.add_argument("--merge", metavar=("OLD", "INTO"), **pair)
        parser.add_argument(
            "--retire", metavar="NAME", action="append", default=[], help="its uses get the default"
        )
        parser.add_argument("--undo", action="store_true", help="undo the latest change")
        parser.add_argument("--yes", action="store_true", help="go on, though work is altered")

    def handle(self, *, project: str, whole: str | None, yes: bool, **options: Any) -> None:
        self.migrate()
        target = project_named(project)
        kind, pairs = target.get_kind(), [*options["rename"], *options["merge"]]
        latest = target.scheme_edits.order_by("pk").last()
        if options["undo"] and not latest:
            raise CommandError("The scheme has no change that can be undone.")
        undo = latest.pk if latest and options["undo"] else None
        if not (whole or pairs or options["retire"] or undo):
            self.stdout.write(json.dumps(kind.scheme.to_dict(), ensure_ascii=False, indent=2))
            return
        if len(moves := dict(pairs)) < len(pairs):
            raise CommandError("A label can be renamed or merged only once in a change.")
        if not whole:
            staying = {label.name for label in kind.scheme.all_labels}.difference(moves)
            for new in staying.intersection(new for _, new in options["rename"]):
                raise CommandError(f"There is already a label “{new}”. To join them, use --merge.")
            for _, new in options["merge"]:
                if new not in staying.union(new for _, new in options["rename"]):
                    raise CommandError(f"There is no label “{new}” to merge into.")
        scheme = named_or_read(kind, whole).to_dict() if whole else None
        shown = preview(target, scheme=scheme, moves=moves, retire=options["retire"], undo=undo)
        self.stdout.write(shown.message["en"] or "Nothing changes.")
        if shown.impact.alters_work and not yes:
            raise CommandError("Nothing was changed. To go on, run this again with --yes.")
        change_scheme(target, None, shown, confirm=yes)
