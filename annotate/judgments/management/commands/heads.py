from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import add_reading_arguments, reading_from
from annotate.formats.judgments.judgment import Judgment, Sentence
from annotate.formats.readers import read_judgments
from annotate.judgments.documents import to_document
from annotate.judgments.kind import Judgments
from annotate.judgments.labels import texts_of
from annotate.judgments.lines import sentence_lines
from annotate.judgments.opinions import weigh_sentence
from annotate.judgments.questions import parts_of
from annotate.learning.streaming import Inputs, Results, StreamingCommand, stamp_of, with_fields
from annotate.opinions.commands import Opinions, add_opinion_arguments
from annotate.projects.documents import Document, Json
from annotate.projects.opinions import Opinion
from inference import load_tagger, tagger_folder
from inference.predicate.arguments.decoding import ArgumentScores
from inference.predicate.decoding import Tagging
from inference.predicate.scoring import Scores
from inference.predicate.tagger import Tagger
from inference.predicate.units import Unit

SENTENCES_AT_ONCE = 128
RESERVED = ("start", "end", "units", "starts", "ends", "candidates", "opinions")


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
        add_opinion_arguments(parser)
        add_reading_arguments(parser, titles=False)

    def handle(self, *, paths: list[Path], out: Path | None, **options: Any) -> None:
        tagger = load_tagger(options["model"], device=options["device"])
        split, explain = not options["units"], options["explain"]
        kind = Judgments(tagger.scheme.to_dict(), {"split_units": split})
        opinions = Opinions(self, kind, options, _entries)
        stamp = stamp_of(tagger_folder(options["model"]), split, explain, *opinions.stamp)
        with self.reading(paths, out) as inputs, self.results(out, stamp) as results:
            waiting = self._waiting(inputs, results, options)
            while batch := list(islice(waiting, SENTENCES_AT_ONCE)):
                texts = [line["text"] for line in batch]
                scores = tagger.score(texts, progress=self.progress)
                heads = [
                    tagger.decode(*pair, split=split) for pair in zip(texts, scores, strict=True)
                ]
                taggings, asked = tagger.add_arguments(heads, scores), _ask(opinions, batch)
                for line, tagging, row, answer in zip(batch, taggings, scores, asked, strict=True):
                    found = tagging.to_dict(explain=explain)
                    if opinions:
                        given = [*opinions.in_files(tagging.text), *answer]
                        weighed = _weigh(tagger, tagging, row, given, split=split)
                        found = {key: weighed[key] for key in found}
                        found["opinions"] = [opinion.source for opinion in given]
                    results.add(line, found)
        opinions.report()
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


def _entries(document: Document) -> Iterator[tuple[str, Json]]:
    return zip(texts_of(document.content), (document.labels or {})["sentences"], strict=True)


def _ask(opinions: Opinions, lines: Sequence[Json]) -> Iterator[list[Opinion]]:
    """For each line, the language model's opinion if there is one."""
    parts = [
        (name, part)
        for name, group in groupby(lines, key=itemgetter("document"))
        for part in parts_of([line["text"] for line in group])
    ]
    documents = [
        to_document(
            Judgment(
                source=name,
                stem="",
                title="",
                document=name,
                sentences=[Sentence(text, None, None) for text in part],
            )
        )
        for name, part in parts
    ]
    for (_, part), opinion in zip(parts, opinions.ask(documents), strict=True):
        for at in range(len(part)):
            yield (
                [opinion._replace(result=opinion.result["sentences"][at]["split"])]
                if opinion
                else []
            )


def _weigh(
    tagger: Tagger, tagging: Tagging, scores: Scores, given: Sequence[Opinion], *, split: bool
) -> Json:
    def score(units: Sequence[Unit]) -> Sequence[ArgumentScores] | None:
        return (
            tagger.score_arguments([(tagging.text, units, scores)])[0] if tagger.drafter else None
        )

    local = tagging.to_dict(explain=True)
    return weigh_sentence(tagging.text, local, given, score, split=split, scheme=tagger.scheme)
