from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.removal import erasing
from annotate.removal.commands import RemovalCommand, add_confirmation, confirmation
from annotate.work.item_commands import add_selection_arguments, checked, selection_from
from annotate.work.item_serializers import SelectionSerializer


class Command(RemovalCommand):
    help = "Erase items for good. It first says what goes with them, and asks."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add_confirmation(parser)
        add_selection_arguments(parser)

    def handle(self, *, project: str, confirm: str | None, **options: Any) -> None:
        target = self.open_project(project)
        form = checked(SelectionSerializer, selection_from(options))
        items = erasing.select(target, form["filter"], form.get("items"))
        going = erasing.preview(target, items)
        if not going.items:
            raise CommandError("No text matches.")
        self.stdout.write(_describe(going))
        typed = confirmation(confirm)
        job = erasing.start_erasure(target, items, None, confirm=typed, count=going.items)
        self.stdout.write(f"{self.do(job)['erased']} erased")


def _describe(going: erasing.Erasure) -> str:
    more = ", …" if going.items > len(going.titles) else ""
    database = "" if going.rewrites_database else "\n  PostgreSQL's own files, until written over"
    return f"""\
These go for good:
  Texts: {going.items} ({", ".join(going.titles)}{more})
  Their earlier editions: {going.earlier_texts}
  Annotations, with every revision: {going.annotations}
  Comments and flags: {going.notes}
  Predictions: {going.predictions}
  Releases that hold them: {", ".join(going.releases) or "none"}
  The project's uploaded files: {going.uploads}
  The details of the project's job reports, its checkpoints, and the whole encoding cache
Jobs that are stopped: {going.stopped_jobs}
These stay:
  Model versions that learned from them: {", ".join(map(str, going.models)) or "none"}
  Copies in other projects: {going.copies_elsewhere}
  Backups, downloaded and exported files, and unsent drafts in people's browsers{database}"""
