from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import add_reading_arguments, reading_from
from annotate.formats.readers import read_judgments
from annotate.judgments.lines import sentence_lines
from annotate.learning.streaming import Inputs, Results, StreamingCommand, stamp_of, with_fields
from annotate.projects.documents import Json
from inference import load_tagger, tagger_folder

SENTENCES_AT_ONCE = 128
RESERVED = ("start", "end", "units", "starts", "ends", "candidates")


class Command(StreamingCommand):
    help = "Find heads and their arguments, as one line of JSON for each sentence. Needs no server."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", metavar="PATH", nargs="+", type=Path)
        holds = parser.add_mutually_exclusive_group()
        holds.add_argument("--sentences", action="store_true", help="one sentence a line")
        holds.add_argument("--units", action="store_true", help="one unit a line, not split")
        holds.add_argument("--whole", action="store_true", help="all of a judgment, not its facts")
        parser.add_argument("--model", metavar="DIR", help="default: the starter model")
        parser.add_argument(
            "--explain", action="store_true", help="add the candidates and boundary probabilities"
        )
        parser.add_argument(
            "--out", metavar="FILE", type=Path, help="a stopped run goes on where this file ends"
        )
        parser.add_argument("--device", help="auto, cpu, cuda or cuda:N")
        add_reading_arguments(parser, titles=False)

    def handle(self, *, paths: list[Path], out: Path | None, **options: Any) -> None:
        tagger = load_tagger(options["model"], device=options["device"])
        split, explain = not options["units"], options["explain"]
        stamp = stamp_of(tagger_folder(options["model"]), split, explain)
        with self.reading(paths, out) as inputs, self.results(out, stamp) as results:
            waiting = self._waiting(inputs, results, options)
            while batch := list(islice(waiting, SENTENCES_AT_ONCE)):
                texts = [line["text"] for line in batch]
                taggings = tagger.tag_all(texts, split=split, progress=self.progress)
                for line, tagging in zip(batch, taggings, strict=True):
                    results.add(line, tagging.to_dict(explain=explain))
        if self.refused:
            raise CommandError(
                f"{self.refused} could not be read; the rest were tagged. "
                "A text that has no facts section needs --whole or --sentences."
            )

    def _waiting(self, inputs: Inputs, results: Results, options: dict[str, Any]) -> Iterator[Json]:
        """The lines that are still to write, without their units."""
        is_by_line = options["sentences"] or options["units"]
        take = "lines" if is_by_line else "whole" if options["whole"] else "facts"
        reading = replace(reading_from(options | {"take": take}), streams=True)
        judgments = self.readable(read_judgments(inputs.files, with_labels=False, reading=reading))
        for judgment, line in inputs.counting(sentence_lines(judgments), "sentences"):
            line = with_fields({"document": judgment.document, **line}, judgment.fields, RESERVED)
            if not results.has(line):
                yield line
