from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.accounts.models import User
from annotate.accounts.services import create_user
from annotate.config.commands import WenmaiCommand
from annotate.projects.models import Role
from annotate.projects.selectors import project_named


class Command(WenmaiCommand):
    help = "Give a person a role in a project. A new person gets a generated password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("username", metavar="NAME")
        parser.add_argument("--role", choices=Role.values, default="annotator")

    def handle(self, *, project: str, username: str, role: str, **_: Any) -> None:
        self.migrate()
        target = project_named(project)
        user = User.objects.filter(username=username).first()
        if user is None:
            user, password = create_user(username)
            self.stdout.write(f"Password: {password}")
        elif not user.is_active:
            raise CommandError(
                f"The account of {user} is closed. Run `wenmai accounts --reopen {user}` first."
            )
        target.members.update_or_create(user=user, defaults={"role": role})
        self.say(f"{username} has the role {role} in {target}.")
