import os
import socket
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import Error

from annotate.config.commands import WenmaiCommand
from annotate.jobs.models import Job
from annotate.learning.predicting import request_predictions
from annotate.projects.models import Project
from annotate.server.first_start import set_up
from annotate.server.supervisor import Supervisor

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(WenmaiCommand):
    help = "Migrate, then run the web server and the workers until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")

    def handle(self, *, host: str, port: int, **_: Any) -> None:
        if not (settings.FRONTEND / "index.html").exists():
            raise CommandError("The frontend is not built. Run `make install`.")
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            listener = socket.create_server((host, port), family=family)
            # Without it, a connection made before gunicorn is up waits 40 ms for each reply.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host} port {port} ({error}). Choose another with --port."
            ) from error
        name = f"[{host}]" if ":" in host else host
        if not os.environ.get("WENMAI_ALLOWED_HOSTS"):
            os.environ["WENMAI_ALLOWED_HOSTS"] = "*" if host in EVERY_ADDRESS else name

        self.migrate()
        # An encoder that could not be loaded last time may have been named since.
        for project in Project.objects.all():
            request_predictions(project)
        admin = set_up()
        shown = "localhost" if host in EVERY_ADDRESS else name
        self.stdout.write(f"Wenmai is at http://{shown}:{listener.getsockname()[1]}/")
        if admin:
            self.stdout.write(f"  User name: {admin[0].username}\n  Password: {admin[1]}")
        self.stdout.flush()
        if admin:
            self.say(f"This is shown once. To change it: wenmai changepassword {admin[0].username}")
        self.say(f"Your data is in {settings.WENMAI_HOME}. Ctrl-C stops Wenmai.")
        Supervisor(listener).run(each_second=self.show_download)

    def show_download(self) -> None:
        with suppress(Error):
            if job := Job.objects.filter(status=Job.Status.RUNNING, stage="download").first():
                self.progress("download", job.done, job.total)
            else:
                self.progress.close()
