"""What a long tree costs: its stored scoring, a re-parse request, and drawing an edit.

Usage: python -m benchmarks.long_trees GCDT_FOLDER

It starts a Wenmai of its own, on loopback, and needs Chromium. The texts are GCDT's, run together.
"""

import json
import shutil
import sqlite3
import statistics
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.reparsing import time_requests
from benchmarks.treebank import read_treebank
from inference.discourse.trees.segments import cut, leaf_texts
from inference.discourse.trees.tree import Example
from inference.schemes import GCDT
from tests.support.installation import Installation
from tests.support.pages import button, log_in, settle

SIZES = 400, 1000
REQUESTS, EDITS = 100, 40
EDITS_BY_KEY = {"relabel": "2", "regroup": "g", "merge": "e"}
# From the key's event until the frame after it has been painted.
STOPWATCH = """window.drawn = [];
addEventListener("keydown", ({ timeStamp }) => requestAnimationFrame(
  () => setTimeout(() => drawn.push(performance.now() - timeStamp))), true)"""


def record_of(trees: Sequence[Example], size: int, unit: str) -> dict[str, Any]:
    """The first so many clauses. Where the unit is the paragraph, each is one."""
    leaves = [
        (one.start, text)
        for tree in trees
        for one, text in zip(
            tree.segments or (), leaf_texts(tree.paragraphs, tree.segments), strict=True
        )
    ]
    paragraphs, cuts = list[str](), list[list[int]]()
    for start, text in leaves[:size]:
        if start and unit == "clause":
            cuts[-1].append(start)
            paragraphs[-1] += text
        else:
            paragraphs.append(text)
            cuts.append([])
    segments = [one.to_dict() for one in cut(paragraphs, cuts)]
    return {"paragraphs": paragraphs} | ({"segments": segments} if unit == "clause" else {})


def time_edits(page: Page, key: str) -> list[float]:
    """Each at another place, and undone before the next. A key that does nothing is not timed."""
    times: list[float] = []
    before = {"2": "ArrowLeft", "g": "Shift+ArrowDown Shift+ArrowDown", "e": ""}[key]
    while len(times) < EDITS:
        for one in ("PageDown", *before.split(), key):
            page.wait_for_timeout(100)
            page.keyboard.press(one)
        settle(page)
        page.wait_for_timeout(300)
        if button(page, "Undo").is_enabled():
            times.append(page.evaluate("drawn.at(-1)"))
            page.keyboard.press("Control+z")
            settle(page)
    return times


def figures(times: Sequence[float]) -> str:
    return f"{statistics.median(times):.0f} / {statistics.quantiles(times, n=20)[-1]:.0f} ms"


def measure(server: Any, page: Page, unit: str, record: dict[str, Any], name: str) -> list[str]:
    project = server.api.post("projects/", json={"name": name, "unit": unit}).json()["id"]
    files = [("files", ("long.jsonl", json.dumps(record)))]
    server.api.post(f"projects/{project}/imports/", files=files)
    server.latest_job(project, "predict", "succeeded", seconds=900)
    item = server.api.get(f"projects/{project}/items/").json()["results"][0]["id"]
    [file] = (server.folder / "home").glob("*.sqlite3")
    with closing(sqlite3.connect(file)) as database:
        latest = "SELECT length(data) FROM corpus_storedscoring ORDER BY id DESC"
        [stored] = database.execute(latest).fetchone()
    cells = [name, f"{stored / 1e6:.2f} MB", figures(time_requests(server, item, REQUESTS))]
    for key in EDITS_BY_KEY.values():
        log_in(page, server, f"items/{item}")
        page.locator(".sheet").wait_for()
        if (skip := button(page, "Skip the tour")).count():
            skip.click()
        cells.append("—" if (key, unit) == ("e", "paragraph") else figures(time_edits(page, key)))
    return cells


def main(folder: Path) -> None:
    trees = read_treebank(folder / "dev", scheme=GCDT, unit="clause")
    print(f"| median / p95 | stored scoring | re-parse | {' | '.join(EDITS_BY_KEY)} |")
    with (
        tempfile.TemporaryDirectory() as home,
        Installation(Path(home)) as server,
        sync_playwright() as playwright,
    ):
        server.start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(locale="en-US", viewport={"width": 1366, "height": 800})
        page.add_init_script(STOPWATCH)
        for unit in ("clause", "paragraph"):
            for size in SIZES:
                cells = measure(server, page, unit, record_of(trees, size, unit), f"{size} {unit}s")
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
