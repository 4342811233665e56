import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import add_reading_arguments, reading_from
from annotate.formats.files import read_files
from annotate.formats.judgments import brat
from annotate.formats.judgments.reader import MAX_JUDGMENT_LENGTH, check_text
from annotate.formats.pseudonyms.replacing import MIN_WISH, TYPES, Wishes
from annotate.formats.readers import judgment_records
from annotate.formats.record import Record, convert
from annotate.judgments.pseudonyms import record_lines
from annotate.learning.streaming import StreamingCommand, with_fields
from inference.schemes import ARGUMENTS


class Command(StreamingCommand):
    help = (
        "Replace people's names, personal numbers and addresses, as one line of JSON for each "
        "document. It misses some, so it is no guarantee. Needs no server."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", metavar="PATH", nargs="+", type=Path)
        for flag, text in (("add", "replace this name too"), ("spare", "leave these words")):
            parser.add_argument(f"--{flag}", metavar="NAME", action="append", default=[], help=text)
        parser.add_argument(
            "--keep-officials",
            action="store_true",
            help="leave the names of judges, clerks, prosecutors and lawyers",
        )
        parser.add_argument(
            "--out", metavar="FILE", type=Path, help="a stopped run goes on where this file ends"
        )
        add_reading_arguments(parser, titles=False)

    def handle(self, *, paths: list[Path], out: Path | None, **options: Any) -> None:
        wishes = Wishes(options["add"], options["spare"], options["keep_officials"])
        if any(len(name.strip()) < MIN_WISH for name in (*wishes.add, *wishes.spare)):
            raise CommandError(f"--add and --spare take at least {MIN_WISH} characters.")
        stamp = hashlib.sha256(repr(wishes).encode()).hexdigest()[:12]
        reading, counts, passed = replace(reading_from(options), streams=True), Counter[str](), 0
        with self.reading(paths, out) as inputs, self.results(out, stamp) as results:
            read = read_files(inputs.files, judgment_records(ARGUMENTS), reading, brat.TWINS)
            records = inputs.counting(self.readable(convert(read, _checked)), "documents")
            for group in _judgments(records):
                # These keys identify the lines of a stopped run, and hold no names.
                known = [
                    {"number": number, "original_length": len(record.text)}
                    for number, record in enumerate(group, passed + 1)
                ]
                passed, is_written = passed + len(group), list(map(results.has, known))
                lines = () if all(is_written) else record_lines(group, wishes)
                for at, (line, fields) in enumerate(lines):
                    if not is_written[at]:
                        results.add(known[at], with_fields(line, fields, known[at]))
                        counts.update(line["counts"])
        told = ", ".join(f"{name} {counts[name]:,}" for name in TYPES)
        self.say(f"Replaced: {told}. Some may have been missed: read a text before you share it.")
        if self.refused:
            raise CommandError(f"{self.refused} could not be read; the rest were written.")


def _checked(record: Record) -> list[Record]:
    check_text(record.text)
    record.string("document")
    record.metadata(without=())
    return [record]


def _judgments(records: Iterable[Record]) -> Iterator[list[Record]]:
    """Records in a row that name the same document are one judgment."""
    group, name, length = list[Record](), "", 0
    for record in records:
        is_next = name and record.string("document") == name and length < MAX_JUDGMENT_LENGTH
        if group and not is_next:
            yield group
            group, length = [], 0
        group.append(record)
        name, length = record.string("document"), length + len(record.text)
    yield from filter(None, [group])
