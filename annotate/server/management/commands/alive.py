import socket
from typing import Any

from django.core.management import CommandError

from annotate.config.commands import WenmaiCommand
from annotate.jobs.recovery import living_workers


class Command(WenmaiCommand):
    help = "A health check: fail unless a worker or scheduler on this host has a recent heartbeat."

    def handle(self, **_: Any) -> None:
        if not living_workers().filter(name__startswith=f"{socket.gethostname()}:").exists():
            raise CommandError("No worker or scheduler on this host has a recent heartbeat.")
