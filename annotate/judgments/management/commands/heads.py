import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand, add_reading_arguments, reading_from
from annotate.corpus.remarks import Losses
from annotate.formats.files import Refusal, find_files
from annotate.formats.judgments.judgment import Sentence
from annotate.formats.readers import read_judgments
from inference import load_tagger

SENTENCES_AT_ONCE = 128


class Command(WenmaiCommand):
    help = "Find predicate heads, and print one line of JSON for each sentence. Needs no server."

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
        parser.add_argument("--device", help="auto, cpu, cuda or cuda:N")
        add_reading_arguments(parser, titles=False)

    def handle(self, *, paths: list[Path], **options: Any) -> None:
        tagger = load_tagger(options["model"], device=options["device"])
        self.refused = done = 0
        sentences = self._read(paths, options)
        while batch := list(islice(sentences, SENTENCES_AT_ONCE)):
            texts = [sentence.text for _, sentence in batch]
            taggings = tagger.tag_all(texts, split=not options["units"], progress=self.progress)
            for (document, _), tagging in zip(batch, taggings, strict=True):
                line = {"document": document, **tagging.to_dict(explain=options["explain"])}
                self.stdout.write(json.dumps(line, ensure_ascii=False))
            self.progress("predict", done := done + len(batch), 0)
        if self.refused:
            raise CommandError(
                f"{self.refused} could not be read; the rest were tagged. "
                "A text that has no facts section needs --whole or --sentences."
            )

    def _read(self, paths: list[Path], options: dict[str, Any]) -> Iterator[tuple[str, Sentence]]:
        is_by_line = options["sentences"] or options["units"]
        take = "lines" if is_by_line else "whole" if options["whole"] else "facts"
        reading = reading_from(options | {"take": take})
        losses = Losses()
        for judgment in read_judgments(find_files(paths), with_labels=False, reading=reading):
            if isinstance(judgment, Refusal):
                self.say(judgment)
                self.refused += 1
                continue
            for warning in judgment.warnings:
                self.say(f"{judgment.source}: {warning['en']}")
            losses.add(judgment.left_out)
            yield from ((judgment.document, sentence) for sentence in judgment.sentences)
        for line in losses.lines():
            self.say(line["en"])
