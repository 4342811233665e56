from contextlib import suppress
from typing import Any

from django.db import Error, connection

from annotate.jobs.recovery import running_jobs
from annotate.server.scheduling import scheduling
from annotate.server.serving import ServingCommand
from annotate.server.supervisor import Supervisor


class Command(ServingCommand):
    help = "Migrate, then run the web server, the workers and the scheduler until Ctrl-C."

    def handle(self, *, host: str, port: int, **_: Any) -> None:
        listener = self.prepare(host, port)
        with scheduling():
            Supervisor(listener).run(each_second=self.show_download)

    def show_download(self) -> None:
        connection.close_if_unusable_or_obsolete()
        with suppress(Error):
            if job := running_jobs().filter(stage="download").first():
                self.progress("download", job.done, job.total)
            else:
                self.progress.close()
