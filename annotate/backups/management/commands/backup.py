from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.backups.tables import describe_rows
from annotate.backups.writing import back_up, missing_from
from annotate.config.commands import WenmaiCommand


class Command(WenmaiCommand):
    help = "Write the database and the stored files to one zip. People can work meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE.zip", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists, and a backup overwrites nothing. Name a new file.")
        file.parent.mkdir(parents=True, exist_ok=True)
        rows = back_up(file, self.progress)
        self.stdout.write(f"{describe_rows(rows)} are in {file}")
        if missing := missing_from(file):
            raise CommandError(
                f"The file storage lacks {', '.join(missing)}, and so does this backup. "
                "Check WENMAI_STORAGE."
            )
