from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.server.backups.restoring import restore
from annotate.server.backups.tables import describe_rows


class Command(WenmaiCommand):
    help = "Fill an empty database and its file storage from a backup."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE.zip", type=Path)
        parser.add_argument(
            "--despite-damage", action="store_true", help="even if a model or release is damaged"
        )

    def handle(self, *, file: Path, despite_damage: bool, **_: Any) -> None:
        rows = restore(file, self.progress, despite_damage=despite_damage)
        self.migrate()
        self.stdout.write(f"{describe_rows(rows)} restored")
