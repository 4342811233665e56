"""What the commands that delete share."""

import sys
from collections import Counter

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.jobs.models import Job
from annotate.projects.models import Project
from annotate.projects.selectors import project_named
from annotate.work import stepwise


class RemovalCommand(WenmaiCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")

    def open_project(self, name: str) -> Project:
        self.migrate()
        project = project_named(name)
        if stepwise.unfinished().filter(project=project).exists():
            self.say("Finishing what was begun earlier.")
            stepwise.finish_earlier(project, self.progress)
        return project

    def do(self, job: Job) -> Counter[str]:
        try:
            return stepwise.run_here(job, self.progress)
        except BaseException:
            self.say("It is not finished. Run the command again, or start the server, to finish.")
            raise


def add_confirmation(parser: CommandParser) -> None:
    parser.add_argument("--confirm", metavar="PROJECT", help="its name again; default: ask")


def confirmation(given: str | None) -> str:
    if given is not None:
        return given
    if not sys.stdin.isatty():
        raise CommandError("Nothing was deleted. Add --confirm and the project's name.")
    print("This cannot be undone. Type the project's name: ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline()
