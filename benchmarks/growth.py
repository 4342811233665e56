"""The time and memory of `import_corpus` and `export_corpus`, at 1,200 and at 12,000 articles.

Usage: python -m benchmarks.growth [--sqlite]

The articles are MCDTB files of five paragraphs, with their trees. Each size has a database of its
own. This needs the development requirements.
"""

import argparse
import os
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.installation import WENMAI
from tests.support.services import Postgres
from tests.support.texts import TITLE, XML

SIZES = 1200, 12_000


def measure(name: str, args: list[str], folder: Path, database: str) -> None:
    settings = {
        "WENMAI_HOME": str(folder / "home"),
        "DATABASE_URL": database,
        "CELERY_BROKER_URL": "",
    }
    started = time.perf_counter()
    command = subprocess.Popen(
        [WENMAI, *args], cwd=folder, env=os.environ | settings, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(command.pid, 0)
    assert status == 0
    print(
        f"{name:24}{time.perf_counter() - started:7.1f} s{usage.ru_maxrss // 1024:6} MB", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--sqlite", action="store_true")
    with ExitStack() as stack:
        postgres = not parser.parse_args().sqlite and stack.enter_context(Postgres(is_durable=True))
        for size in SIZES:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            database = postgres.new_database() if postgres else ""
            (folder / "in").mkdir()
            for n in range(size):
                (folder / "in" / f"{n}.xml").write_text(XML.replace(TITLE, f"第{n}篇"), "utf-8")
            for name, args in {
                "migrate": "migrate",
                "import": "import_corpus a in --kind articles --gold",
                "export mcdtb": "export_corpus a --format mcdtb --out out",
                "export jsonl": "export_corpus a --format jsonl --out out",
            }.items():
                measure(f"{size:6} {name}", args.split(), folder, database)


if __name__ == "__main__":
    main()
