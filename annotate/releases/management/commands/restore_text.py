from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand, add_reading_arguments, reading_from
from annotate.formats.files import Refusal, find_files
from annotate.formats.labels_only.copies import read_copies
from annotate.formats.labels_only.restoring import Restoration
from annotate.releases.folders import write_files


class Command(WenmaiCommand):
    help = "Make a labels-only release whole again, from your own copy of its texts."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("release", metavar="RELEASE", type=Path, help="its folder or zip")
        parser.add_argument("paths", metavar="PATH", type=Path, nargs="+", help="the texts")
        parser.add_argument("--out", metavar="DIR", type=Path, required=True)
        add_reading_arguments(parser, titles=False)

    def handle(self, *, release: Path, paths: list[Path], out: Path, **options: Any) -> None:
        restoration, refusals = Restoration(release), []
        for copy in read_copies(find_files(paths), reading_from(options), restoration.scheme):
            if isinstance(copy, Refusal):
                refusals.append(copy)
            else:
                restoration.search(*copy)
        unmatched, total = restoration.unmatched(), len(restoration.texts)
        if len(unmatched) < total:
            for kept in write_files(iter(restoration.files().items()), out):
                self.say(f"{kept}: This file had the name of a restored one, so it was renamed.")
        self.stdout.write(f"{total - len(unmatched)} of {total} restored to {out}")
        if unmatched:
            for refusal in refusals:  # one of these may hold what is missing
                self.say(refusal)
            for checksum, reason in unmatched.items():
                self.say(f"{restoration.texts[checksum].name}: {reason['en']}")
            raise CommandError(f"{len(unmatched)} of the texts could not be matched.")
