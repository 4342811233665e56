import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.articles.writing import FILE_FORMATS, obstacle
from annotate.config.commands import WenmaiCommand, add_reading_arguments, reading_from
from annotate.corpus.remarks import Losses
from annotate.formats.article import Article, Labels
from annotate.formats.files import Refusal, find_files
from annotate.formats.names import UniqueNames
from annotate.formats.readers import read_articles
from inference import load_parser
from inference.discourse.decoding.building import build
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.decoding.steps import STRATEGIES
from inference.discourse.parser import Parse, Parser
from inference.discourse.trees.segments import UNITS
from inference.discourse.trees.tree import Text

ARTICLES_AT_ONCE = 32


class Command(WenmaiCommand):
    help = "Parse articles, and print one line of JSON for each. Needs no server."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", metavar="PATH", nargs="+", type=Path)
        parser.add_argument("--strategy", choices=STRATEGIES, default="both")
        parser.add_argument("--model", metavar="DIR", help="default: the starter model")
        parser.add_argument("--unit", choices=UNITS, help="default: the model's, or the paragraph")
        parser.add_argument("--format", choices=["jsonl", *FILE_FORMATS], default="jsonl")
        parser.add_argument("--out", metavar="DIR", type=Path, help="for a format but jsonl")
        parser.add_argument("--device", help="auto, cpu, cuda or cuda:N")
        add_reading_arguments(parser, titles=True)

    def handle(self, *, paths: list[Path], out: Path | None, **options: Any) -> None:
        format = FILE_FORMATS.get(name := options["format"])
        if bool(format) != (out is not None):
            example = name if format else "mcdtb"
            raise CommandError(f"--format {example} and --out DIR go together.")
        parser = load_parser(options["model"], unit=options["unit"], device=options["device"])
        if unfit := obstacle(name, parser.scheme, is_segmented=parser.unit != "paragraph"):
            raise CommandError(f"The {name} format cannot hold these trees. {unfit['en']}")
        files = list(find_files(paths))
        inputs = {
            file.path.resolve() for file in files if not isinstance(file, Refusal) and file.path
        }
        names, losses, self.refused = UniqueNames(), Losses(), 0
        read = read_articles(
            files, with_labels=False, reading=reading_from(options), unit=parser.unit
        )
        for done, (article, scoring) in enumerate(self._score(parser, read), 1):
            losses.add(article.left_out)
            for warning in article.warnings:
                self.say(f"{article.source}: {warning['en']}")
            built, segments = build(scoring, strategy=options["strategy"]), scoring.segments
            text = article.title, article.paragraphs
            parse = Parse(*text, *built, article.source, segments=segments)
            if not (format and out):
                self.stdout.write(json.dumps(parse.to_dict(), ensure_ascii=False))
                continue
            target = out / names.take(article.stem, format.suffix)
            if target.resolve() in inputs:
                raise CommandError(f"{target} is one of the inputs. Choose another --out.")
            topics = [None] * len(article.paragraphs)
            labels = Labels(parse.nodes, topics, scheme=parser.scheme, segments=segments)
            out.mkdir(parents=True, exist_ok=True)
            target.write_bytes(format.write(parsed := replace(article, labels=labels)))
            for loss in format.losses(parsed) if format.losses else ():
                self.say(f"{article.source}: {loss['en']}")
            self.progress("predict", done, 0)
        for line in losses.lines():
            self.say(line["en"])
        if self.refused:
            raise CommandError(f"{self.refused} could not be read; the rest were parsed.")

    def _score(
        self, parser: Parser, read: Iterator[Article | Refusal]
    ) -> Iterator[tuple[Article, Scoring]]:
        while batch := list(islice(read, ARTICLES_AT_ONCE)):
            for refusal in (one for one in batch if isinstance(one, Refusal)):
                self.say(refusal)
                self.refused += 1
            articles = [one for one in batch if isinstance(one, Article)]
            texts = [Text(one.title, one.paragraphs, segments=one.segments) for one in articles]
            yield from zip(articles, parser.score_all(texts, progress=self.progress), strict=True)
