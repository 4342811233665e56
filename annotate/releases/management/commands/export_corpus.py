from collections import defaultdict
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.formats.labels_only import LABELS, RESTORE
from annotate.projects.selectors import project_named, require_unarchived
from annotate.releases.draws import keep_draw
from annotate.releases.exporting import Export, formats_help
from annotate.releases.folders import write_folder
from annotate.releases.mapping import with_classes
from annotate.releases.splitting import Split


def _other_files(out: Path) -> list[Path]:
    return [
        file for file in out.rglob("*") if file.is_file() and file.name not in (LABELS, RESTORE)
    ]


class Command(WenmaiCommand):
    help = "Write a project's finished work to a folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("--format", required=True, help=formats_help())
        parser.add_argument("--out", metavar="DIR", type=Path, required=True)
        parser.add_argument(
            "--split",
            nargs=3,
            type=int,
            metavar=("TRAIN", "DEV", "TEST"),
            help="in percent of the items that have no fixed part",
        )
        parser.add_argument("--seed", type=int, default=1, help="of the split")
        parser.add_argument("--balance-by", metavar="KEY", default="", help="of the metadata")
        parser.add_argument("--keep-draw", action="store_true", help="make the drawn parts fixed")
        parser.add_argument("--per-annotator", action="store_true", help="add each one's answers")
        parser.add_argument("--anonymous", action="store_true", help="number the annotators")
        parser.add_argument(
            "--labels-only", action="store_true", help="no wording of any text: see restore_text"
        )
        parser.add_argument(
            "--map",
            metavar="OLD=NEW",
            nargs="+",
            action="extend",
            default=[],
            help="give these labels other names in the export",
        )
        parser.add_argument("--classes", action="store_true", help="map labels to their classes")

    def handle(self, *, project: str, format: str, out: Path, **options: Any) -> None:
        percents, balance_by, keeps = options["split"], options["balance_by"], options["keep_draw"]
        if (balance_by or keeps) and not percents:
            raise CommandError("--balance-by and --keep-draw go with --split.")
        if options["anonymous"] and not options["per_annotator"]:
            raise CommandError("--anonymous goes with --per-annotator. Other exports name nobody.")
        if odd := [pair for pair in options["map"] if "=" not in pair]:
            raise CommandError(f"--map takes OLD=NEW, and not “{odd[0]}”.")
        self.migrate()
        found, mapping = project_named(project), dict(pair.split("=", 1) for pair in options["map"])
        if options["classes"]:
            mapping = with_classes(found.get_kind().scheme, mapping)
        if keeps:
            require_unarchived(found)
        export = Export(
            found,
            format,
            split=Split(percents, options["seed"], balance_by) if percents else None,
            per_annotator=options["per_annotator"],
            anonymous=options["anonymous"],
            labels_only=options["labels_only"],
            mapping=mapping,
            progress=self.progress,
        )
        for copy in write_folder(export, out):
            self.say(f"{copy}: This file had the name of an exported one, so it was renamed.")
        if export.labels_only and (others := _other_files(out)):
            self.say(f"{out} also holds other files, such as {others[0]}. They may hold wording.")
        sources = defaultdict[str, list[str]](list)
        for note in export.report.notes:
            sources[note["message"]["en"]].append(note["source"])
        for message, named in sources.items():
            self.say(f"{', '.join(named)}: {message}")
        if keeps:
            parts = {entry.item: entry.part for entry in export.entries}
            self.say(f"{keep_draw(found, parts, name=out.name, user=None)} got a fixed part.")
        self.stdout.write(f"{len(export.entries)} exported to {out}")
