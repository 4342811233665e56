"""What `wenmai train` and `wenmai evaluate` share: the recipe, and where examples come from."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.formats.files import Refusal, find_files
from annotate.learning import examples
from annotate.learning.arguments import add_recipe_arguments, changes_from, positive
from annotate.learning.groups import RESERVED
from annotate.learning.refusals import require_recipe
from annotate.learning.training import TrainingOptions
from annotate.projects.documents import Document
from annotate.projects.kinds import Kind, fitted, get_kind, kind_names, read_documents
from annotate.projects.schemes import named_or_read
from annotate.projects.selectors import project_named
from inference.discourse.config import unit_of
from inference.discourse.trees.segments import UNITS
from inference.folders.header import opened


class LearningCommand(WenmaiCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", metavar="PATH", nargs="*", type=Path, help="labelled files")
        parser.add_argument("--project", help="use this project's finished work")
        parser.add_argument(
            "--kind", choices=kind_names(), help="default: as the project or the files"
        )
        parser.add_argument(
            "--all-parts", action="store_true", help="treat dev and test like everything else"
        )
        parser.add_argument(
            "--unit", choices=UNITS, help="of the files' trees; default: as the model or the files"
        )
        parser.add_argument(
            "--scheme", help="of the files' labels: a name or a file; default: as the model's"
        )
        more: dict[str, Any] = {"metavar": "PATH", "type": Path, "action": "append", "default": []}
        parser.add_argument("--model-labelled", **more, help="files to learn from first")
        parser.add_argument(
            "--structure",
            **more,
            help="trees of any scheme or unit, to learn only their shape from",
        )
        add_recipe_arguments(parser)
        parser.add_argument(
            "--paragraph-tokens",
            metavar="N",
            type=positive,
            help="for the paper parser: the most tokens to read of a paragraph",
        )
        parser.add_argument("--device", help="auto, cpu, cuda or cuda:N")

    def training_options(
        self, kind: Kind, model: str | None, documents: list[Document], options: dict[str, Any]
    ) -> TrainingOptions:
        """`documents` are all of `material`: no copy of one in dev or test is learned from."""
        require_recipe(kind, options["recipe"])
        if options["structure"] and (kind.models.model_kind, unit_of(kind.options)) != (
            "parser",
            "paragraph",
        ):
            raise CommandError("--structure is for a parser of paragraphs.")

        def further(read_as: Kind, paths: list[Path]) -> list[Document]:
            named = [one for path in paths for one in self._named(read_as, path, options)]
            if paths and not named:
                raise CommandError(f"{paths[0]} holds no labelled {kind.name}.")
            if options["all_parts"] or not named:
                return named
            reserved = [one for one in documents if one.part in RESERVED]
            return self.learnable(
                examples.with_whole_parts(read_as, named + reserved)[: len(named)]
            )

        any_trees = fitted(get_kind(kind.name), find_files(options["structure"]), chosen={})
        return TrainingOptions(
            model=model,
            recipe=options["recipe"],
            changes=changes_from(options),
            scheme=kind.scheme,
            unit=unit_of(kind.options),
            model_labelled=further(kind, options["model_labelled"]),
            structures=further(any_trees, options["structure"]),
            device=options["device"],
            progress=self.progress,
        )

    def material(self, model: str | None, options: dict[str, Any]) -> tuple[Kind, list[Document]]:
        """The kind that the options ask for, and the labelled documents that they name."""
        name, documents = options["kind"], list[Document]()
        if options["project"]:
            self.migrate()
            project = project_named(options["project"])
            if name not in (None, project.kind):
                raise CommandError(f"The project “{project}” holds {project.kind}, not {name}.")
            if options["unit"] or options["scheme"]:
                raise CommandError("A project has its own --unit and --scheme.")
            kind, documents = project.get_kind(), list(examples.of_project(project))
        else:
            kind = _kind_of_files(model, options)
        documents += [one for path in options["paths"] for one in self._named(kind, path, options)]
        if options["all_parts"]:
            return kind, [replace(one, part="") for one in documents]
        return kind, examples.with_whole_parts(kind, documents)

    def _named(self, kind: Kind, path: Path, options: dict[str, Any]) -> list[Document]:
        """A dev or test folder that is named directly is used like any other."""
        found = list(self.documents(kind, path))
        if not found or any(one.part not in RESERVED for one in found) or options.get("part"):
            return found
        if not any(map(options.get, ("model", "predictions", "all_parts"))):
            self.say(f"{path} is of dev or test, and is used since you named it.")
        return [replace(one, part="") for one in found]

    def documents(self, kind: Kind, path: Path) -> Iterator[Document]:
        for document in read_documents(kind, find_files([path])):
            if isinstance(document, Refusal):
                self.say(f"Left out {document}")
            elif document.labels is None:
                self.say(f"Left out {document.source}: It holds no labels.")
            elif document.is_unfinished:
                self.say(f"Left out {document.source}: Its labels are unfinished.")
            else:
                yield document

    def learnable(self, documents: list[Document]) -> list[Document]:
        kept = [document for document in documents if document.part not in RESERVED]
        if count := len(documents) - len(kept):
            self.say(f"Texts in dev or test, which are not learned from: {count}. See --all-parts.")
        return kept


def _kind_of_files(model: str | None, options: dict[str, Any]) -> Kind:
    """Files are read as the flags say, or else as their model is, or else as they ask to be."""
    name, paths = options["kind"], options["paths"]
    scheme, chosen = None, {"unit": options["unit"]} if options["unit"] else {}
    if model and Path(model).exists():
        with opened(Path(model), get_kind(name).models.model_kind if name else None) as (_, header):
            name = name or next(
                n for n in kind_names() if get_kind(n).models.model_kind == header.kind
            )
            scheme, chosen = header.scheme, {"unit": header.unit} | chosen
    kind = get_kind(name or _guess_kind(paths))
    if options["scheme"]:
        scheme = named_or_read(kind, options["scheme"])
    chosen = {key: value for key, value in chosen.items() if key in kind.known_options}
    kind = fitted(get_kind(kind.name, options=chosen), find_files(paths), chosen=chosen)
    return get_kind(kind.name, scheme.to_dict(), kind.options) if scheme else kind


def _guess_kind(paths: list[Path]) -> str:
    return next(filter(lambda name: _has_labels(name, paths), kind_names()), kind_names()[0])


def _has_labels(kind: str, paths: list[Path]) -> bool:
    documents = read_documents(get_kind(kind), find_files(paths))
    return any(isinstance(document, Document) and document.labels for document in documents)
