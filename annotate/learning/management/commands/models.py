import shutil
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.learning.arguments import add_recipe_arguments, changes_from
from annotate.learning.deleting import delete_version
from annotate.learning.models import ModelVersion
from annotate.learning.retraining import start_training
from annotate.learning.starters import add_and_compare
from annotate.learning.storage import zipped
from annotate.learning.uploading import upload_model
from annotate.learning.versions import activate, require_files
from annotate.projects.models import Project
from annotate.projects.selectors import project_named, require_unarchived

CHANGES = ("retrain", "upload", "starter", "activate", "delete")


class Command(WenmaiCommand):
    help = "List a project's model versions, or retrain, upload, activate, download or delete one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        action = parser.add_mutually_exclusive_group()
        action.add_argument("--retrain", action="store_true", default=None, help="in a worker")
        action.add_argument("--upload", metavar="PATH", type=Path, help="a model folder or its zip")
        action.add_argument(
            "--starter", metavar="NAME", nargs="?", const="", help="add today's, or the one named"
        )
        for name in ("activate", "delete", "download"):
            action.add_argument(f"--{name}", metavar="NUMBER", type=int)
        parser.add_argument("--out", metavar="FILE.zip", type=Path, help="for --download")
        parser.add_argument(
            "--opinions", action="store_true", help="first learn from those on unannotated texts"
        )
        add_recipe_arguments(parser)

    def handle(self, **options: Any) -> None:
        if (options["download"] is None) != (options["out"] is None):
            raise CommandError("--download and --out go together.")
        if not options["retrain"] and (
            options["recipe"] or options["opinions"] or changes_from(options)
        ):
            raise CommandError("A recipe and its settings go with --retrain.")
        self.migrate()
        project = project_named(options["project"])
        if any(options[name] is not None for name in CHANGES):
            require_unarchived(project)
            self.stdout.write(_change(project, options))
        elif options["out"]:
            require_files(version := _numbered(project, options["download"]))
            with zipped(version.folder) as packed, options["out"].open("xb") as file:
                shutil.copyfileobj(packed, file)
            self.stdout.write(f"Version {version.number} is in {options['out']}")
        else:
            for version in project.model_versions.order_by("number"):
                self.stdout.write(_line(version))


def _change(project: Project, options: dict[str, Any]) -> str:
    if options["retrain"]:
        job = start_training(
            project,
            user=None,
            recipe=options["recipe"],
            opinions=options["opinions"],
            **changes_from(options),
        )
        return f"Job {job.pk} is queued. It runs while Wenmai does."
    if options["starter"] is not None:
        return (
            f"The starter is version {add_and_compare(project, options['starter'], None).number}."
        )
    if options["upload"]:
        version, is_new = upload_model(project, options["upload"], None)
        state = "active" if version.is_active else "not active"
        return f"It is version {version.number}{'' if is_new else ' already'}, which is {state}"
    if options["activate"] is not None:
        activate(version := _numbered(project, options["activate"]))
        return f"Version {version.number} is active"
    delete_version(version := _numbered(project, options["delete"]), None)
    return f"Version {version.number} is deleted"


def _numbered(project: Project, number: int) -> ModelVersion:
    versions = {version.number: version for version in project.model_versions.order_by("number")}
    if number not in versions:
        numbers = ", ".join(map(str, versions)) or "—"
        raise CommandError(f"There is no version {number}. The versions are: {numbers}")
    return versions[number]


def _line(version: ModelVersion) -> str:
    state = "active" if version.is_active else "deleted" if version.is_deleted else ""
    scores = version.comparison
    verdict = f"{scores['verdict']} against {scores['against']}" if scores else ""
    facts = version.origin, version.source or version.recipe, state, verdict
    return "\t".join(map(str, (version.number, version.created_at.date(), *facts))).rstrip()
