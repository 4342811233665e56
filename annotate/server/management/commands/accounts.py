from typing import Any

from django.core.management import CommandParser

from annotate.accounts.services import user_named
from annotate.config.commands import WenmaiCommand
from annotate.server.accounts import accounts, close, reopen


class Command(WenmaiCommand):
    help = "List the accounts, each with its state, last login, tokens and roles. Or close one."

    def add_arguments(self, parser: CommandParser) -> None:
        group = parser.add_mutually_exclusive_group()
        group.add_argument(
            "--close", metavar="NAME", help="end its logins, tokens and roles, and keep its work"
        )
        group.add_argument(
            "--reopen", metavar="NAME", help="with no role; prints a link that sets its password"
        )

    def handle(self, **options: Any) -> None:
        self.migrate()
        if options["close"] is not None:
            close(user := user_named(options["close"]), by=None)
            self.say(f"The account of {user} is closed. Its work is kept.")
        elif options["reopen"] is not None:
            self.stdout.write(f"/reset/{reopen(user_named(options['reopen']))}")
            self.say("Put the server's address before this, and send it to them.")
        else:
            for one in accounts():
                user = one.user
                state = "superuser" if user.is_superuser else "open"
                login = (
                    user.last_login.isoformat(timespec="seconds") if user.last_login else "never"
                )
                roles = ", ".join(f"{member.role} in {member.project}" for member in one.roles)
                cells = user, state if user.is_active else "closed", login, one.tokens, roles
                self.stdout.write("\t".join(map(str, cells)))
