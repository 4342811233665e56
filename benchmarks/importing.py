"""How long an import of many articles takes on SQLite, and how quick saves are meanwhile.

Usage: python -m benchmarks.importing [--articles N] [CASE...]

Each case runs `wenmai import_corpus` into a new project, and is timed from the command's start to
its end. An article is eight paragraphs of 100 random characters. Meanwhile, this process saves a
draft in another project five times a second, through the API without a network.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

import django

from annotate.formats.article import Article, Labels
from annotate.formats.mcdtb import writer
from inference.discourse.trees.tree import Node
from inference.schemes import MCDTB
from tests.support.prose import babble

PARAGRAPHS, LENGTH, PER_FILE = 8, 100, 2000
SECONDS_BETWEEN_SAVES = 0.2
NODES = [Node(((n, n), (n + 1, PARAGRAPHS)), "Elaboration", 1) for n in range(1, PARAGRAPHS)]
# Each case's folder and flags.
CASES = {
    "plain": ("lines", []),
    "gold": ("lines", ["--gold", "--protect"]),
    "predictions": ("lines", ["--predictions", "other"]),
    "gold-xml": ("xml", ["--gold"]),
    "near-duplicates": ("alike", []),
}


def articles(total: int, *, are_alike: bool) -> Iterator[tuple[str, list[str]]]:
    for number in range(total):
        first = 0 if are_alike else number * PARAGRAPHS
        paragraphs = [babble(first + at, LENGTH) for at in range(PARAGRAPHS)]
        yield f"第{number}篇", [f"{number}号{paragraphs[0]}", *paragraphs[1:]]


def write_files(folder: Path, total: int) -> None:
    folder.mkdir()
    nodes = [node.to_dict() for node in NODES]
    for number, (title, texts) in enumerate(articles(total, are_alike=folder.name == "alike")):
        if folder.name == "xml":
            labels = Labels(NODES, [None] * PARAGRAPHS, scheme=MCDTB)
            article = Article(
                source="", stem="", title=title, dateline="", paragraphs=texts, labels=labels
            )
            (folder / f"{number}.xml").write_bytes(writer.write(article))
        else:
            record = {"title": title, "paragraphs": texts, "nodes": nodes}
            with (folder / f"{number // PER_FILE}.jsonl").open("a", encoding="utf-8") as file:
                print(json.dumps(record, ensure_ascii=False), file=file)


def saver() -> Callable[[], float]:
    """Each call saves once more, and returns how many milliseconds that took."""
    from rest_framework.test import APIClient

    from annotate.accounts.services import create_user
    from annotate.corpus.imports import import_files
    from annotate.projects.services import create_project
    from tests.support.files import in_memory
    from tests.support.texts import LABELS, PLAIN

    project = create_project("saving", kind="articles")
    list(import_files(project, [in_memory("a.txt", PLAIN)], gold=False))
    client, bases = APIClient(SERVER_NAME="localhost"), count()
    client.force_authenticate(create_user("annotator", superuser=True)[0])
    url = f"/api/items/{project.items.get().pk}/revisions/"

    def save() -> float:
        base, started = next(bases), time.perf_counter()
        body = {"base": base, "request_id": str(base), "labels": LABELS}
        answer = client.post(url, body, format="json")
        assert answer.status_code == 201, answer.content
        return 1000 * (time.perf_counter() - started)

    save()
    return save


def measure(case: str, home: Path, total: int, save: Callable[[], float]) -> None:
    from annotate.corpus.models import Item

    name, flags = CASES[case]
    if not (home / name).exists():
        write_files(home / name, total)
    command = ["import_corpus", case, str(home / name), "--kind", "articles", *flags]
    quiet: list[Any] = [(os.POSIX_SPAWN_OPEN, out, os.devnull, os.O_WRONLY, 0) for out in (1, 2)]
    started, saves = time.perf_counter(), []
    child = os.posix_spawn(
        sys.executable, [sys.executable, "-m", "annotate", *command], os.environ, file_actions=quiet
    )
    while not (ended := os.wait4(child, os.WNOHANG))[0]:
        saves.append(save())
        time.sleep(SECONDS_BETWEEN_SAVES)
    seconds, usage = time.perf_counter() - started, ended[2]
    assert Item.objects.filter(project__name=case).count() == total
    print(
        f"{case:16} {total} articles: {seconds:5.1f} s, CPU {usage.ru_utime + usage.ru_stime:5.1f} "
        f"s, peak {usage.ru_maxrss // 1024} MB. {len(saves)} saves: median "
        f"{statistics.median(saves):.0f} ms, slowest {max(saves):.0f} ms",
        flush=True,
    )


def main() -> None:
    from django.core.management import call_command

    parser = argparse.ArgumentParser()
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--articles", type=int, default=12_000)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            WENMAI_HOME=home, DATABASE_URL="", DJANGO_SETTINGS_MODULE="annotate.config.settings"
        )
        django.setup()
        call_command("migrate", verbosity=0)
        save = saver()
        for case in asked.cases or CASES:
            measure(case, Path(home), asked.articles, save)


if __name__ == "__main__":
    main()
