"""How long a re-parse request takes, on an idle server and beside a retraining job.

Usage: python -m benchmarks.reparsing MCDTB_FOLDER

It starts a Wenmai of its own, on loopback. The articles are MCDTB's paragraphs run together.
"""

import json
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from annotate.formats.article import Article
from annotate.formats.files import find_files
from annotate.formats.readers import read_articles
from tests.support.installation import Installation

SIZES = {20: 200, 100: 60}  # paragraphs, and how many requests to time
TRAINED_ON = 300


def add_project(server: Any, name: str, files: dict[str, bytes], *, gold: bool) -> int:
    project = int(server.api.post("projects/", json={"name": name}).json()["id"])
    uploads = [("files", file) for file in files.items()]
    server.api.post(f"projects/{project}/imports/", files=uploads, data={"gold": gold})
    server.latest_job(project, "import" if gold else "predict", "succeeded", seconds=900)
    return project


def time_requests(server: Any, item: int, count: int) -> list[float]:
    """Milliseconds for each request, with up to three pins that the tree does not have yet."""
    work = server.api.get(f"items/{item}/").json()
    size = len(work["labels"].get("segments") or work["content"]["paragraphs"])
    prediction = work["prediction"]
    chance, times = random.Random(0), []
    for _ in range(count):
        ends = sorted(chance.sample(range(1, size + 1), 2 * chance.randint(1, 3)))
        pins = [{"span": ends[at : at + 2]} for at in range(0, len(ends), 2)]
        body = {"prediction": prediction["id"], "nodes": work["labels"]["nodes"], "pins": pins}
        started = time.perf_counter()
        server.api.post(f"items/{item}/reparse/", json=body).raise_for_status()
        times.append(1000 * (time.perf_counter() - started))
    return times


def main(folder: Path) -> None:
    articles = [a for a in read_articles(find_files([folder])) if isinstance(a, Article)]
    paragraphs = [paragraph for article in articles for paragraph in article.paragraphs]
    long = {f"{n}.jsonl": json.dumps({"paragraphs": paragraphs[:n]}).encode() for n in SIZES}
    trees = {file.name: file.read_bytes() for file in sorted(folder.rglob("*.xml"))[:TRAINED_ON]}
    with tempfile.TemporaryDirectory() as home, Installation(Path(home)) as server:
        server.start()
        project = add_project(server, "long", long, gold=False)
        treebank = add_project(server, "treebank", trees, gold=True)
        rows = server.api.get(f"projects/{project}/items/").json()["results"]

        def measure(name: str) -> None:
            for row in rows:
                times = time_requests(server, row["id"], SIZES[row["size"]])
                median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                print(
                    f"{name:12}{row['size']:4} paragraphs  median {median:4.0f}  p95 {p95:4.0f} ms"
                )

        measure("idle")
        server.api.post(f"projects/{treebank}/trainings/")
        server.latest_job(treebank, "train", "running")
        time.sleep(15)  # until its encoder, which takes every core, has loaded
        measure("retraining")
        server.latest_job(treebank, "train", "running", seconds=0)  # it ran throughout


if __name__ == "__main__":
    main(Path(sys.argv[1]))
