"""What `wenmai train` and `wenmai evaluate` share: the recipe, and where examples come from."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.corpus.selectors import finished_items
from annotate.formats.files import Refusal, find_files
from annotate.learning.retraining import RECIPES
from annotate.learning.training import TrainingOptions
from annotate.projects.documents import Document
from annotate.projects.kinds import get_kind, kind_names, read_documents
from annotate.projects.models import Project
from annotate.projects.selectors import project_named


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


class LearningCommand(WenmaiCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", metavar="PATH", nargs="*", type=Path, help="labelled files")
        parser.add_argument("--project", help="use this project's finished work")
        parser.add_argument(
            "--kind", choices=kind_names(), help="default: as the project or the files"
        )
        parser.add_argument("--recipe", choices=RECIPES, help="default: fast, or as the model")
        parser.add_argument("--encoder", help="a Hugging Face name or a folder")
        parser.add_argument("--epochs", type=positive)
        parser.add_argument("--seed", type=int)
        parser.add_argument("--device", help="auto, cpu, cuda or cuda:N")

    def training_options(self, model: str | None, options: dict[str, Any]) -> TrainingOptions:
        given = {key: options[key] for key in ("encoder", "epochs", "seed")}
        if given["encoder"] and Path(given["encoder"]).is_dir():
            given["encoder"] = str(Path(given["encoder"]).resolve())
        changes = {key: value for key, value in given.items() if value is not None}
        return TrainingOptions(
            model=model,
            recipe=options["recipe"],
            changes=changes,
            device=options["device"],
            progress=self.progress,
        )

    def material(self, options: dict[str, Any]) -> tuple[str, Iterator[Document]]:
        """The kind that the options ask for, and the labelled documents that they name."""
        project, kind, paths = None, options["kind"], options["paths"]
        if options["project"]:
            self.migrate()
            project = project_named(options["project"])
            if kind not in (None, project.kind):
                raise CommandError(f"The project “{project}” holds {project.kind}, not {kind}.")
            kind = project.kind
        kind = kind or next(
            filter(lambda name: _has_labels(name, paths), kind_names()), kind_names()[0]
        )
        return kind, self.documents(project, kind, paths)

    def documents(
        self, project: Project | None, kind: str, paths: list[Path]
    ) -> Iterator[Document]:
        if project:
            yield from (item.to_document() for item in finished_items(project))
        for document in read_documents(get_kind(kind), find_files(paths)):
            if isinstance(document, Refusal):
                self.say(f"Left out {document}")
            elif document.labels is None:
                self.say(f"Left out {document.source}: It holds no labels.")
            else:
                yield document


def _has_labels(kind: str, paths: list[Path]) -> bool:
    documents = read_documents(get_kind(kind), find_files(paths))
    return any(isinstance(document, Document) and document.labels for document in documents)
