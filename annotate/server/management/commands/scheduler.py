import signal
import threading
from typing import Any

from annotate.config.commands import WenmaiCommand
from annotate.server import checks
from annotate.server.scheduling import scheduling


class Command(WenmaiCommand):
    help = "Put lost jobs back in their queues, and delete what has expired. `start` includes it."

    def handle(self, **_: Any) -> None:
        checks.check_migrated()
        checks.check_storage()
        checks.broker()
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        with scheduling():
            stop.wait()
