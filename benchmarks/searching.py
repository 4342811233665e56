"""How long search, precedents and the statistics take in a project of 100,000 paragraphs.

Usage: python -m benchmarks.searching MCDTB_FOLDER

It starts a Wenmai of its own, on loopback. WENMAI_TEST_DATABASE_URL puts that on PostgreSQL. The
texts are MCDTB's trees, over its paragraphs drawn at random.
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from annotate.formats.article import Article
from annotate.formats.files import find_files
from annotate.formats.readers import read_articles
from inference.schemes import MCDTB
from tests.support.installation import Installation

PARAGRAPHS, REQUESTS = 100_000, 60


def records(articles: Sequence[Article], pool: Sequence[str]) -> Iterator[dict[str, Any]]:
    chance, count = random.Random(0), 0
    while count < PARAGRAPHS:
        article = chance.choice(articles)
        assert article.labels
        count += len(article.paragraphs)
        yield {
            "title": article.title,
            "paragraphs": chance.sample(pool, len(article.paragraphs)),
            "nodes": article.labels.to_dict()["nodes"],
            "genre": chance.choice("甲乙丙"),
        }


def queries(pool: Sequence[str]) -> dict[str, Callable[[], dict[str, Any]]]:
    """Words are drawn from the text, so common ones come as often as they occur."""
    chance = random.Random(1)

    def words(length: int) -> str:
        text = chance.choice(pool)
        return text[(at := chance.randrange(max(len(text) - length, 1))) : at + length]

    return {
        "one character": lambda: {"text": words(1)},
        "two characters": lambda: {"text": words(2)},
        "3 to 40 characters": lambda: {"text": words(chance.randint(3, 40))},
        "opening words": lambda: {"opens": chance.choice(pool)[: chance.randint(1, 4)]},
        "relation, depth": lambda: {
            "label": chance.choice(MCDTB.names),
            "depth": chance.randint(1, 4),
        },
        "two characters, relation, metadata": lambda: {
            "text": words(2),
            "label": "Elaboration",
            "key": "genre",
            "value": "甲",
        },
    }


def timed(ask: Callable[[], Any], count: int = REQUESTS) -> list[float]:
    times = []
    for _ in range(count):
        started = time.perf_counter()
        ask().raise_for_status()
        times.append(1000 * (time.perf_counter() - started))
    return times


def report(name: str, times: Sequence[float]) -> None:
    median, p95 = (
        statistics.median(times),
        statistics.quantiles(times, n=20, method="inclusive")[-1],
    )
    print(f"| {name} | {median:.0f} | {p95:.0f} |", flush=True)


def measure(server: Any, pool: Sequence[str]) -> None:
    api = server.api
    project = f"projects/{api.get('projects/').json()[0]['id']}"
    print("| milliseconds | median | p95 |")
    everything = []
    for name, draw in queries(pool).items():
        report(name, times := timed(lambda d=draw: api.get(f"{project}/search/", params=d())))  # type: ignore[misc]
        everything += times
    report("all searches", everything)
    hit = api.get(f"{project}/search/").json()["hits"][0]
    labels = api.get(f"revisions/{hit['revision']}/found/").json()["labels"]
    asked = {"labels": labels, "place": hit["place"]}
    report("precedents", timed(lambda: api.post(f"items/{hit['item']}/precedents/", json=asked)))
    report("statistics", timed(lambda: api.get(f"{project}/statistics/"), 10))


def main(folder: Path) -> None:
    articles = [one for one in read_articles(find_files([folder])) if isinstance(one, Article)]
    pool = [paragraph for article in articles for paragraph in article.paragraphs]
    with tempfile.TemporaryDirectory() as home, Installation(Path(home)) as server:
        server.start()
        lines = [json.dumps(one, ensure_ascii=False) for one in records(articles, pool)]
        (Path(home) / "large.jsonl").write_text("\n".join(lines), encoding="utf-8")
        for arguments in (
            [
                "import_corpus",
                "large",
                "large.jsonl",
                "--kind=articles",
                "--gold",
                "--starter=none",
            ],
            ["search", "large", "--head", "无"],
        ):
            started = time.perf_counter()
            subprocess.run(
                [server.command, *arguments],
                env=server.env,
                cwd=home,
                check=True,
                capture_output=True,
            )
        print(f"{len(lines):,} articles were indexed in {time.perf_counter() - started:.0f} s")
        measure(server, pool)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
