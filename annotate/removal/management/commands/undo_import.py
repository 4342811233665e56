from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.removal import undoing
from annotate.removal.commands import RemovalCommand
from annotate.removal.serializers import BatchSerializer
from annotate.removal.undoing import batches_of


class Command(RemovalCommand):
    help = "Take an import back or, without its number, list a project's imports."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("number", metavar="NUMBER", type=int, nargs="?")
        parser.add_argument(
            "--delete-work",
            action="store_true",
            help="delete the texts that were worked on too; default: withdraw them",
        )

    def handle(self, *, project: str, number: int | None, delete_work: bool, **_: Any) -> None:
        target = self.open_project(project)
        if number is None:
            for row in BatchSerializer(batches_of(target), many=True).data:
                self.stdout.write(
                    f"{row['id']}\t{row['created_at'][:19]}\t{row['created_by'] or 'command line'}"
                    f"\t{row['items']} new, {row['additions']} added to"
                    f"\t{row['first_source'] or ''}"
                )
        elif batch := target.batches.filter(pk=number).first():
            counts = self.do(undoing.start_undoing(batch, None, delete_work=delete_work))
            self.stdout.write(undoing.describe(number, counts)["en"])
        else:
            raise CommandError(f"“{project}” has no import {number}. Leave it out to list them.")
