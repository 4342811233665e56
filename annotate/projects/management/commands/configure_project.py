from argparse import BooleanOptionalAction
from typing import Any

from django.core.management import CommandError, CommandParser
from rest_framework import serializers

from annotate.config.api import summarise
from annotate.config.commands import WenmaiCommand
from annotate.projects.selectors import project_named
from annotate.projects.serializers import ProjectSettingsSerializer
from annotate.projects.services import configure

PARSING: dict[type, dict[str, Any]] = {
    serializers.BooleanField: {"action": BooleanOptionalAction},
    serializers.ListField: {"nargs": "*"},
}


def flag(setting: str) -> str:
    return "--" + setting.removeprefix("is_").replace("_", "-")


class Command(WenmaiCommand):
    help = "Rename or archive a project, or change its settings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        for name, field in ProjectSettingsSerializer().fields.items():
            about = str(field.help_text or "").replace("%", "%%")
            parser.add_argument(flag(name), dest=name, help=about, **PARSING.get(type(field), {}))

    def handle(self, *, project: str, **options: Any) -> None:
        self.migrate()
        given = {name: value for name, value in options.items() if value is not None}
        form = ProjectSettingsSerializer(data=given, partial=True)
        if not form.is_valid():
            raise CommandError(
                " ".join(f"{flag(n)}: {summarise(e)}" for n, e in form.errors.items())
            )
        configure(project_named(project), **form.validated_data)
