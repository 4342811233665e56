"""`wenmai parse` of one article from start to end, beside another checkout's.

Usage: python -m benchmarks.starting ARTICLE OTHER_CHECKOUT

The encoder must be on disk. Every run has an empty WENMAI_HOME, and the first of each is not timed.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPEATS = 3


def parse(article: Path, checkout: Path) -> tuple[float, float]:
    """The seconds on the clock, and those of the CPU."""
    with tempfile.TemporaryDirectory() as home:
        settings = os.environ | {"WENMAI_HOME": home, "PYTHONPATH": str(checkout)}
        command = [sys.executable, "-m", "annotate", "parse", str(article)]
        started, used = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run(command, cwd=checkout, env=settings, check=True, capture_output=True)
        return time.perf_counter() - started, sum(os.times()[2:4]) - used


def main(article: Path, other: Path) -> None:
    checkouts = Path(__file__).parents[1], other
    _, *rounds = [[parse(article, one) for one in checkouts] for _ in range(1 + REPEATS)]
    for checkout, runs in zip(checkouts, zip(*rounds, strict=True), strict=True):
        clock, cpu = map(statistics.median, zip(*runs, strict=True))
        print(f"{checkout}: {clock:.1f} s, and {cpu:.1f} s of CPU time")


if __name__ == "__main__":
    main(*(Path(name).resolve() for name in sys.argv[1:]))
