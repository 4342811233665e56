import logging
import os
import warnings
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management import CommandParser

from annotate.config.celery import app
from annotate.config.commands import WenmaiCommand
from annotate.jobs.heartbeat import beating
from annotate.jobs.models import QUEUE_NAMES
from annotate.server import checks

logger = logging.getLogger(__name__)


class Command(WenmaiCommand):
    help = "Run one Celery worker, which takes one job at a time."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queues", nargs="+", choices=QUEUE_NAMES, default=QUEUE_NAMES)

    def handle(self, *, queues: list[str], **_: Any) -> None:
        # Its advice on running as root names --uid, which this command lacks.
        warnings.simplefilter("ignore", SecurityWarning)
        # Workers share cores. Torch's threads spin by default, and so starve each other.
        os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
        checks.check_migrated()
        checks.check_storage()
        device = "cpu" if set(queues) <= {"files", "ask"} else checks.check_device()
        logger.info("Serving %s on %s, through %s", ", ".join(queues), device, checks.broker())
        with beating(queues, device=device):
            # The solo pool never forks, which CUDA could not survive.
            app.worker_main(
                [
                    *("--quiet", "worker", "--pool=solo", f"--queues={','.join(queues)}"),
                    *("--without-gossip", "--without-mingle", "--without-heartbeat"),
                ]
            )
