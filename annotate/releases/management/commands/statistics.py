from operator import itemgetter
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.projects.selectors import project_named
from annotate.releases.statistics import tables_of
from annotate.reports.counts import PART
from annotate.reports.writing import WRITERS, as_markdown
from annotate.search.indexing import index_all


class Command(WenmaiCommand):
    help = "Print the tables of a project's finished work, or write them as CSV, LaTeX and plots."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("--release", metavar="NAME", help="as it was in this release")
        parser.add_argument(
            "--by", metavar="KEY", default=PART, help="of the metadata; default: by part"
        )
        parser.add_argument("--language", choices=("en", "zh"), default="en")
        parser.add_argument("--out", metavar="DIR", type=Path, help="write each table's files here")

    def handle(
        self, *, project: str, release: str | None, out: Path | None, **options: Any
    ) -> None:
        self.migrate()
        found = project_named(project)
        chosen = found.releases.filter(name=release).first()
        if release and not chosen:
            raise CommandError(f"“{project}” has no release named “{release}”.")
        if not chosen:
            index_all(found, self.progress)
        tables = tables_of(found, chosen, options["by"], itemgetter(options["language"]))
        if not out:
            self.stdout.write("\n".join(as_markdown(table).decode() for table in tables))
            return
        out.mkdir(parents=True, exist_ok=True)
        for table in tables:
            for suffix in ("csv", "tex", *(["svg"] if table.series else [])):
                (out / f"{table.name}.{suffix}").write_bytes(WRITERS[suffix](table))
        self.stdout.write(f"{len(tables)} tables written to {out}")
