from typing import Any

from django.core.management import CommandParser

from annotate.projects.selectors import project_named
from annotate.removal.commands import RemovalCommand, add_confirmation, confirmation
from annotate.removal.projects import start_deletion
from annotate.work import stepwise


class Command(RemovalCommand):
    help = "Delete a project, with its texts, work, models and releases. It asks first."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add_confirmation(parser)

    def handle(self, *, project: str, confirm: str | None, **_: Any) -> None:
        self.migrate()
        target = project_named(project)
        self.stdout.write(
            f"Texts: {target.items.count()}; model versions: {target.model_versions.count()}; "
            f"releases: {target.releases.count()}"
        )
        job = start_deletion(target, None, confirm=confirmation(confirm))
        stepwise.resume(target.jobs.filter(pk=job.pk))
        self.do(job)
        self.stdout.write(f"Deleted “{project}”")
