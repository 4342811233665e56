"""What `wenmai start` and `wenmai web` both do before the web server runs."""

import os
import socket

from django.conf import settings
from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.learning.predicting import request_predictions
from annotate.projects.models import Project
from annotate.server import checks
from annotate.server.first_start import set_up

EVERY_ADDRESS = ("0.0.0.0", "::")
SECONDS_FOR_LAST_REQUESTS = 3


def web_server(listener: socket.socket) -> list[str]:
    """The module and arguments that serve on it."""
    return [
        *("gunicorn", "annotate.config.wsgi", f"--bind=fd://{listener.fileno()}"),
        *(f"--workers={settings.WEB_PROCESSES}", "--threads=4", "--preload", "--no-control-socket"),
        *("--log-level=warning", f"--graceful-timeout={SECONDS_FOR_LAST_REQUESTS}"),
    ]


class ServingCommand(WenmaiCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")

    def prepare(self, host: str, port: int) -> socket.socket:
        if not (settings.FRONTEND / "index.html").exists():
            raise CommandError("The frontend is not built. Run `make install`.")
        listener = _listen(host, port)
        name = f"[{host}]" if ":" in host else host
        if not (os.environ.get("WENMAI_ALLOWED_HOSTS") or settings.PUBLIC_URL):
            os.environ["WENMAI_ALLOWED_HOSTS"] = "*" if host in EVERY_ADDRESS else name

        self.migrate()
        checks.check_migrated()
        checks.check_storage()
        checks.broker()
        # An encoder that could not be loaded last time may have been named since.
        for project in Project.objects.all():
            request_predictions(project)
        admin = set_up()
        shown = "localhost" if host in EVERY_ADDRESS else name
        address = f"http://{shown}:{listener.getsockname()[1]}/"
        public = settings.PUBLIC_URL and f"{settings.PUBLIC_URL.geturl()}, served from "
        self.stdout.write(f"Wenmai is at {public or ''}{address}")
        if admin:
            self.stdout.write(f"  User name: {admin[0].username}\n  Password: {admin[1]}")
        self.stdout.flush()
        if admin:
            self.say(f"This is shown once. To change it: wenmai changepassword {admin[0].username}")
        self.say(f"Wenmai's home is {settings.WENMAI_HOME}. Ctrl-C stops it.")
        return listener


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
        # Without it, a connection made before gunicorn is up waits 40 ms for each reply.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host} port {port} ({error}). Choose another with --port."
        ) from error
    return listener
