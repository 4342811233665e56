from argparse import BooleanOptionalAction
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand, add_reading_arguments, reading_from
from annotate.corpus.imports import import_files
from annotate.formats.files import find_files
from annotate.formats.options import TAKES
from annotate.projects.kinds import all_options, kind_names
from annotate.projects.models import Project
from annotate.projects.services import configure, create_project


class Command(WenmaiCommand):
    help = "Import files into a project, making the database and the project if need be."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("paths", metavar="PATH", nargs="+", type=Path)
        parser.add_argument("--kind", choices=kind_names(), required=True)
        parser.add_argument(
            "--gold", action="store_true", help="take the files' labels as finished work"
        )
        add_reading_arguments(parser, titles=True)
        parser.add_argument("--take", choices=TAKES, help="of each judgment; default: facts")
        for name, option in all_options().items():
            flag = "--" + name.replace("_", "-")
            parser.add_argument(flag, action=BooleanOptionalAction, help=option.help)

    def handle(self, *, project: str, paths: list[Path], kind: str, **options: Any) -> None:
        self.migrate()
        target = Project.objects.filter(name=project).first() or create_project(project, kind=kind)
        if target.kind != kind:
            raise CommandError(f"The project “{project}” holds {target.kind}, not {kind}.")
        configure(target, **{n: options[n] for n in all_options() if options[n] is not None})
        counts: Counter[str] = Counter()
        gold, reading = options["gold"], reading_from(options)
        for outcome in import_files(target, find_files(paths), gold=gold, reading=reading):
            counts[outcome.status] += 1
            self.progress("import", counts.total(), 0)
            if outcome.note:
                self.say(f"{outcome.source}: {outcome.note['en']}")
        self.stdout.write(
            f"{counts['imported']} imported, {counts['duplicate']} duplicate, "
            f"{counts['refused']} refused"
        )
        if counts["refused"]:
            raise CommandError("Not everything could be read; the rest went in.")
