import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.files.storage import default_storage
from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.learning.storage import remake
from annotate.server.backups.checking import Damage, damage_in
from annotate.server.backups.tables import describe_rows
from annotate.server.backups.writing import back_up


class Command(WenmaiCommand):
    help = "Write the database and the stored files to one zip. People can work meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE.zip", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists, and a backup overwrites nothing. Name a new file.")
        file.parent.mkdir(parents=True, exist_ok=True)
        rows, damage = self._write(file)
        # A storage without any model is probably the wrong one, so it is not repaired.
        if damage.starters and _has_models():
            for folder in damage.starters:
                remake(folder)
            rows, damage = self._write(file)
        self.stdout.write(f"{describe_rows(rows)} are in {file}")
        if lost := [*damage.lost, *(f"{folder}/config.json" for folder in damage.starters)]:
            raise CommandError(
                f"The file storage lacks {', '.join(lost)}, or holds a damaged copy, and so does "
                "this backup. Check WENMAI_STORAGE. Then copy the file back from an earlier "
                "backup, or delete its model version or release, and back up again."
            )

    def _write(self, file: Path) -> tuple[dict[str, int], Damage]:
        rows = back_up(file, self.progress)
        with zipfile.ZipFile(file) as archive:
            return rows, damage_in(archive)


def _has_models() -> bool:
    with suppress(FileNotFoundError):
        return "models" in default_storage.listdir("")[0]
    return False
