import os
import sys
from typing import Any

from django.db import connection

from annotate.server.serving import ServingCommand, web_server
from annotate.server.supervisor import PYTHON


class Command(ServingCommand):
    help = "Migrate, then run the web server alone. Workers and a scheduler are started apart."

    def handle(self, *, host: str, port: int, **_: Any) -> None:
        listener = self.prepare(host, port)
        listener.set_inheritable(True)
        connection.close()
        sys.stderr.flush()
        os.execv(sys.executable, [*PYTHON, *web_server(listener)])
