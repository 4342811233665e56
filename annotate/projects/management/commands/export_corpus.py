from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.jobs.report import Report
from annotate.projects.exporting import check_export, export_files
from annotate.projects.selectors import project_named


class Command(WenmaiCommand):
    help = "Write a project's finished work to a folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument(
            "--format",
            required=True,
            help="mcdtb or jsonl for articles; jsonl or bio for judgments",
        )
        parser.add_argument("--out", metavar="DIR", type=Path, required=True)

    def handle(self, *, project: str, format: str, out: Path, **_: Any) -> None:
        self.migrate()
        source = project_named(project)
        check_export(source, format)
        out.mkdir(parents=True, exist_ok=True)
        report = Report()
        for name, data in export_files(source, format, report=report, progress=self.progress):
            (out / name).write_bytes(data)
        for note in report.notes:
            self.say(f"{note['source']}: {note['message']['en']}")
        self.stdout.write(f"{report.counts['exported']} exported to {out}")
