from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.projects.selectors import project_named
from annotate.releases.exporting import Export, formats_help
from annotate.releases.splitting import Split


class Command(WenmaiCommand):
    help = "Write a project's finished work to a folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("--format", required=True, help=formats_help())
        parser.add_argument("--out", metavar="DIR", type=Path, required=True)
        parser.add_argument(
            "--split", nargs=3, type=int, metavar=("TRAIN", "DEV", "TEST"), help="in percent"
        )
        parser.add_argument("--seed", type=int, default=1, help="of the split")

    def handle(self, *, project: str, format: str, out: Path, **options: Any) -> None:
        self.migrate()
        split = Split(options["split"], options["seed"]) if options["split"] else None
        export = Export(project_named(project), format, split=split, progress=self.progress)
        for name, pieces in export.files():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            with (out / name).open("wb") as file:
                file.writelines(pieces)
        for note in export.report.notes:
            self.say(f"{note['source']}: {note['message']['en']}")
        self.stdout.write(f"{len(export.entries)} exported to {out}")
