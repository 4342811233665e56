import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand, add_reading_arguments, reading_from
from annotate.formats.article import Labels
from annotate.formats.files import Refusal, find_files
from annotate.formats.mcdtb import writer as mcdtb
from annotate.formats.names import UniqueNames
from annotate.formats.readers import read_articles
from inference import load_parser
from inference.discourse.decoding import STRATEGIES


class Command(WenmaiCommand):
    help = "Parse articles, and print one line of JSON for each. Needs no server."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", metavar="PATH", nargs="+", type=Path)
        parser.add_argument("--strategy", choices=STRATEGIES, default="both")
        parser.add_argument("--model", metavar="DIR", help="default: the starter model")
        parser.add_argument("--format", choices=["jsonl", "mcdtb"], default="jsonl")
        parser.add_argument("--out", metavar="DIR", type=Path, help="where MCDTB files go")
        parser.add_argument("--device", help="auto, cpu, cuda or cuda:N")
        add_reading_arguments(parser, titles=True)

    def handle(self, *, paths: list[Path], out: Path | None, **options: Any) -> None:
        if (options["format"] == "mcdtb") != (out is not None):
            raise CommandError("--format mcdtb and --out DIR go together.")
        parser = load_parser(options["model"], device=options["device"])
        files = list(find_files(paths))
        inputs = {
            file.path.resolve() for file in files if not isinstance(file, Refusal) and file.path
        }
        names, refused = UniqueNames(), 0
        articles = read_articles(files, with_labels=False, reading=reading_from(options))
        for done, article in enumerate(articles, 1):
            if isinstance(article, Refusal):
                self.say(article)
                refused += 1
                continue
            parse = parser.parse(
                article.paragraphs,
                title=article.title,
                source=article.source,
                strategy=options["strategy"],
                progress=self.progress,
            )
            if out is None:
                self.stdout.write(json.dumps(parse.to_dict(), ensure_ascii=False))
                continue
            target = out / names.take(article.stem, ".xml")
            if target.resolve() in inputs:
                raise CommandError(f"{target} is one of the inputs. Choose another --out.")
            labels = Labels(parse.nodes, [None] * len(article.paragraphs))
            out.mkdir(parents=True, exist_ok=True)
            target.write_bytes(mcdtb.write(replace(article, labels=labels)))
            self.progress("predict", done, 0)
        if refused:
            raise CommandError(f"{refused} could not be read; the rest were parsed.")
