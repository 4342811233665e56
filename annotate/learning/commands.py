"""What `wenmai train` and `wenmai evaluate` share: the recipe, and where examples come from."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.articles.documents import to_example
from annotate.config.commands import WenmaiCommand
from annotate.formats.files import Refusal, find_files
from annotate.learning.storage import EncodingCache
from annotate.projects.kinds import KIND_NAMES, Document, get_kind
from annotate.projects.selectors import finished_items, project_named
from inference import load_parser
from inference.discourse.config import Config
from inference.discourse.encoding import Encoding
from inference.discourse.parser import Parser
from inference.discourse.training import encode_all
from inference.discourse.tree import Example
from inference.encoder import get_encoder


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


class LearningCommand(WenmaiCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", metavar="PATH", nargs="*", type=Path, help="labelled files")
        parser.add_argument("--project", help="use this project's finished work")
        parser.add_argument("--kind", choices=KIND_NAMES, default="articles")
        parser.add_argument("--recipe", choices=["fast"], default="fast")
        parser.add_argument("--encoder", help="a Hugging Face name or a folder")
        parser.add_argument("--epochs", type=positive)
        parser.add_argument("--seed", type=int)
        parser.add_argument("--device", help="auto, cpu, cuda or cuda:N")

    def load_model(self, name: str | None) -> Parser | None:
        return None if name is None else load_parser(None if name == "starter" else name)

    def configure(self, model: Parser | None, options: dict[str, Any]) -> Config:
        given = {key: options[key] for key in ("encoder", "epochs", "seed")}
        if given["encoder"] and Path(given["encoder"]).is_dir():
            given["encoder"] = str(Path(given["encoder"]).resolve())
        changes = {key: value for key, value in given.items() if value is not None}
        return replace(model.config if model else Config(), **changes)

    def load_examples(
        self, config: Config, options: dict[str, Any]
    ) -> tuple[list[Example], list[Encoding]]:
        """Each text once, so that no article is on both sides of a fold."""
        unique = {e.fingerprint: e for e in map(to_example, self._documents(options))}
        if not unique:
            raise CommandError("Found no trees. Name MCDTB files, or a --project with submissions.")
        examples = list(unique.values())
        encoder = get_encoder(config.encoder, device=options["device"])
        self.say(f"Encoding {len(examples)} articles; what was encoded before is reused.")
        return examples, encode_all(
            encoder, examples, cache=EncodingCache(), progress=self.progress
        )

    def _documents(self, options: dict[str, Any]) -> Iterator[Document]:
        if options["project"]:
            self.migrate()
            for item in finished_items(project_named(options["project"])):
                yield item.to_document()
        for document in get_kind(options["kind"]).read(find_files(options["paths"])):
            if isinstance(document, Refusal):
                self.say(f"Left out {document}")
            elif document.labels is None:
                self.say(f"Left out {document.source}: It holds no tree.")
            else:
                yield document
