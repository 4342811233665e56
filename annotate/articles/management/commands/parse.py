import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.articles.documents import to_document, to_labels
from annotate.articles.kind import Articles
from annotate.articles.opinions import first_suggestions, weighed
from annotate.articles.writing import FILE_FORMATS, obstacle
from annotate.config.commands import add_reading_arguments, reading_from
from annotate.formats.article import Article
from annotate.formats.files import File
from annotate.formats.names import UniqueNames
from annotate.formats.readers import read_articles
from annotate.learning.streaming import (
    Inputs,
    StreamingCommand,
    result_file,
    stamp_of,
    with_fields,
)
from annotate.opinions.commands import Opinions, add_opinion_arguments
from annotate.projects.documents import Document, Json
from inference import load_parser, parser_folder
from inference.discourse.decoding.building import build
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.decoding.steps import STRATEGIES
from inference.discourse.parser import Parse, Parser
from inference.discourse.trees.segments import UNITS
from inference.discourse.trees.tree import Text

ARTICLES_AT_ONCE = 32
RESERVED = ("segments", "nodes", "trace", "topics", "lead", "abstract", "opinions")
UNFINISHED = ".unfinished.jsonl"


class Command(StreamingCommand):
    help = "Parse articles, and print one line of JSON for each. Needs no server."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", metavar="PATH", nargs="+", type=Path)
        parser.add_argument("--strategy", choices=STRATEGIES, default="both")
        parser.add_argument("--model", metavar="DIR", help="default: the starter model")
        parser.add_argument("--unit", choices=UNITS, help="default: the model's, or the paragraph")
        parser.add_argument("--format", choices=["jsonl", *FILE_FORMATS], default="jsonl")
        parser.add_argument(
            "--out",
            metavar="PATH",
            type=Path,
            help="a file for jsonl, or else a folder. A stopped run goes on",
        )
        parser.add_argument("--device", help="auto, cpu, cuda or cuda:N")
        add_opinion_arguments(parser)
        add_reading_arguments(parser, titles=True)

    def handle(self, *, paths: list[Path], out: Path | None, **options: Any) -> None:
        name, self.strategy = options["format"], options["strategy"]
        if name in FILE_FORMATS and not out:
            raise CommandError(f"--format {name} and --out DIR go together.")
        parser = load_parser(options["model"], unit=options["unit"], device=options["device"])
        if unfit := obstacle(name, parser.scheme, is_segmented=parser.unit != "paragraph"):
            raise CommandError(f"The {name} format cannot hold these trees. {unfit['en']}")
        model = parser_folder(options["model"], options["unit"])
        self.kind = Articles(parser.scheme.to_dict(), {"unit": parser.unit})
        self.opinions = Opinions(self, self.kind, options, self._entries)
        stamp = stamp_of(model, parser.unit, self.strategy, name, *self.opinions.stamp)
        reading = replace(reading_from(options), streams=True)
        with self.reading(paths, out) as inputs:
            read = read_articles(inputs.files, with_labels=False, reading=reading, unit=parser.unit)
            articles = inputs.counting(self.readable(read), "articles")
            if name in FILE_FORMATS and out:
                self._write_files(parser, articles, name, out, stamp, inputs)
            else:
                with self.results(out, stamp) as results:
                    lines = ((article, _line(article)) for article in articles)
                    for _, line, parse in self._parse(parser, lines, results.has):
                        results.add(line, parse)
        self.opinions.report()
        if self.refused:
            raise CommandError(f"{self.refused} could not be read; the rest were parsed.")

    def _write_files(
        self,
        parser: Parser,
        articles: Iterable[Article],
        name: str,
        out: Path,
        stamp: str,
        inputs: Inputs,
    ) -> None:
        """Until the run ends, a hidden file in `out` lists those that are written."""
        format, names = FILE_FORMATS[name], UniqueNames()
        read = {one.path.resolve() for one in inputs.files if isinstance(one, File) and one.path}
        read |= self.opinions.paths

        def entry(article: Article) -> Json:
            file = names.take(article.stem, format.suffix)
            if (out / file).resolve() in read:
                raise CommandError(f"{out / file} is one of the inputs. Choose another --out.")
            text = json.dumps([_line(article), article.dateline]).encode()
            return {"file": file, "article": zlib.crc32(text)}

        with result_file(out / UNFINISHED, stamp, self.say, overwrites=True) as written:

            def is_done(line: Json) -> bool:
                return written.has(line if (out / line["file"]).exists() else {"file": None})

            entries = ((article, entry(article)) for article in articles)
            for article, line, parse in self._parse(parser, entries, is_done):
                text = Text(article.title, article.paragraphs)
                if not parse.get("segments") and (topics := parser.suggest_topics(text)):
                    parse["suggested"] = {"topics": topics}
                parsed = replace(article, labels=to_labels(parse, parse, parser.scheme))
                (out / line["file"]).write_bytes(format.write(parsed))
                written.add(line, {})
                for loss in format.losses(parsed) if format.losses else ():
                    self.say(f"{article.source}: {loss['en']}")
        (out / UNFINISHED).unlink()

    def _parse(
        self, parser: Parser, lines: Iterable[tuple[Article, Json]], is_done: Callable[[Json], bool]
    ) -> Iterator[tuple[Article, Json, Json]]:
        waiting = ((article, line) for article, line in lines if not is_done(line))
        while batch := list(islice(waiting, ARTICLES_AT_ONCE)):
            articles = [article for article, _ in batch]
            texts = [Text(one.title, one.paragraphs, segments=one.segments) for one in articles]
            scorings = parser.score_all(texts, progress=self.progress)
            parses = list(map(self._decode, articles, scorings))
            asked = self.opinions.ask(
                [replace(to_document(a), labels=p) for a, p in zip(articles, parses, strict=True)]
            )
            for (article, line), scoring, parse, answer in zip(
                batch, scorings, parses, asked, strict=True
            ):
                given = [
                    *self.opinions.in_files(_unspaced(article.paragraphs)),
                    *filter(None, [answer]),
                ]
                if given:
                    parse = self._decode(article, weighed(parse, scoring, given, parser.scheme))
                    alike = (
                        o.result
                        for o in given
                        if o.result.get("paragraphs") in (None, parse["paragraphs"])
                    )
                    parse |= first_suggestions(alike).get("suggested", {})
                if self.opinions:
                    parse["opinions"] = [opinion.source for opinion in given]
                yield article, line, parse

    def _decode(self, article: Article, scoring: Scoring) -> Json:
        text, built = (article.title, article.paragraphs), build(scoring, strategy=self.strategy)
        return Parse(*text, *built, article.source, segments=scoring.segments).to_dict()

    def _entries(self, document: Document) -> Iterator[tuple[str, Json]]:
        paragraphs = document.content["paragraphs"]
        result = self.kind.as_result(document.labels or {})
        yield _unspaced(paragraphs), result | {"paragraphs": paragraphs}


def _unspaced(paragraphs: Iterable[str]) -> str:
    """Another system may have put spaces between the words, or broken paragraphs elsewhere."""
    return "".join("".join(paragraphs).split())


def _line(article: Article) -> Json:
    line = {"source": article.source, "title": article.title, "paragraphs": [*article.paragraphs]}
    return with_fields(line, article.fields, RESERVED)
