"""What bulk actions and deletes cost at 100,000 articles, and how saves fare meanwhile.

Usage: python -m benchmarks.bulk [ITEMS]

It fills a SQLite database as `benchmarks.listing` does. Each job is run by the real command in a
process of its own, while this process saves a draft in another project twice a second.
"""

import os
import statistics
import subprocess
import sys
import time
import uuid
from typing import Any

import psutil  # type: ignore[import-untyped]

from benchmarks import listing

CHANGE = "change_items", "large"
COMMANDS = {
    "start-up alone": (*CHANGE, "unflag", "--id", "1"),
    "assign": (*CHANGE, "assign", "first", "--all"),
    "set metadata": (*CHANGE, "metadata", "体裁=消息", "--all"),
    "withdraw": (*CHANGE, "withdraw", "--all"),
    "erase one": ("erase_items", "large", "--id", "1", "--confirm", "large"),
    "erase the rest": ("erase_items", "large", "--withdrawn", "--confirm", "large"),
}


def main() -> None:
    from annotate.corpus.imports import import_files
    from annotate.projects.services import create_project
    from tests.support.files import in_memory
    from tests.support.texts import LABELS, PLAIN

    project, client = listing.prepare(int(sys.argv[1]) if sys.argv[1:] else listing.ITEMS)
    other = create_project("other", kind="articles", has_starter=False)
    list(import_files(other, [in_memory("a.txt", PLAIN)], gold=False))
    path, saves = f"/api/items/{other.items.get().pk}/revisions/", 0

    def timed(path: str, body: Any) -> float:
        started = time.perf_counter()
        while (answer := client.post(path, body, format="json")).status_code == 503:
            print("A request was refused after a long wait, and is sent again.")
        assert answer.status_code < 300, answer.content
        return 1000 * (time.perf_counter() - started)

    page = {"action": "protect", "filter": {}, "items": list(range(1, 51)), "background": True}
    print(f"50 items in a request: {timed(f'/api/projects/{project.pk}/bulk/', page):.0f} ms")
    print(f"{'':16}{'wall s':>8}{'CPU s':>8}{'peak MB':>9}{'save ms':>9}{'slowest':>9}")
    for name, arguments in COMMANDS.items():
        started, waits, peak = time.perf_counter(), [], 0
        command = [sys.executable, "-m", "annotate", *arguments]
        process = psutil.Popen(command, stdout=subprocess.DEVNULL)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            # Its own ru_maxrss would count what it inherited from this process.
            peak = max(peak, process.memory_info().rss)
            waits.append(timed(path, {"base": saves, "labels": LABELS, "request_id": uuid.uuid4()}))
            saves += 1
            time.sleep(0.5)
        _, status, used = ended
        assert status == 0, name
        print(
            f"{name:16}{time.perf_counter() - started:8.1f}{used.ru_utime + used.ru_stime:8.1f}"
            f"{peak / 2**20:9.0f}{statistics.median(waits):9.0f}{max(waits):9.0f}",
            flush=True,
        )
    assert not project.items.exists()


if __name__ == "__main__":
    listing.in_own_home(main)
