"""Annotators at work while 100,000 sentences are imported and pre-annotated, on loopback.

Usage: python -m benchmarks.load [--sqlite] [--annotators N] [--seconds N]

It starts a Wenmai of its own, with the starter models and, unless told otherwise, its own
PostgreSQL and Redis. Each annotator asks for the next article, opens it, and saves every two
seconds; the fifth save submits it. This needs the development requirements.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
import uuid
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import httpx2

from tests.support.installation import Installation
from tests.support.judgments import crime
from tests.support.services import Postgres, Redis
from tests.support.texts import LABELS, PARAGRAPHS

SENTENCES, SENTENCES_EACH = 100_000, 25
SECONDS_BETWEEN_SAVES, SAVES_EACH = 2, 5
ARTICLES, JUDGMENTS = 1, 2  # the demo projects
HOUR = 3600


class Tally:
    def __init__(self) -> None:
        self.times: dict[str, list[float]] = defaultdict(list)
        self.errors: list[str] = []
        self.saves: list[int] = []  # the item of each that was acknowledged

    def ask(self, name: str, client: httpx2.Client, path: str, body: Any = None) -> Any:
        started = time.perf_counter()
        try:
            answer = client.get(path) if body is None else client.post(path, json=body)
            return answer.raise_for_status().json()
        except httpx2.HTTPError as error:
            self.errors.append(f"{name}: {error!r}")
            return None
        finally:
            self.times[name].append(1000 * (time.perf_counter() - started))


def annotate(client: httpx2.Client, tally: Tally, *, due: float, until: float) -> None:
    """On a fixed schedule, so that a slow server gets no fewer requests."""
    time.sleep(max(0, due - time.monotonic()))
    while due < until and (given := tally.ask("next", client, f"projects/{ARTICLES}/next/", {})):
        item = given["item"]
        if not (work := tally.ask("open", client, f"items/{item}/")):
            return
        for base in range(SAVES_EACH):
            due += SECONDS_BETWEEN_SAVES
            time.sleep(max(0, due - time.monotonic()))
            save = {
                "base": base,
                "request_id": str(uuid.uuid4()),
                "labels": LABELS | {"lead": f"第{base}稿。"},
                "prediction": work["prediction"]["id"],
                "submit": base == SAVES_EACH - 1,
            }
            if tally.ask("save", client, f"items/{item}/revisions/", save):
                tally.saves.append(item)


def prepare(server: Any, annotators: int, seconds: int) -> list[httpx2.Client]:
    """Enough pre-annotated articles, and a logged-in client for each person."""
    api, clients = server.api, []
    api.post(f"projects/{ARTICLES}/bulk/", json={"action": "assign", "person": 1, "filter": {}})
    count = annotators * (2 + seconds // (SECONDS_BETWEEN_SAVES * SAVES_EACH))
    lines = (json.dumps({"title": f"第{n}篇", "paragraphs": PARAGRAPHS}) for n in range(count))
    api.post(f"projects/{ARTICLES}/imports/", files={"files": ("a.jsonl", "\n".join(lines))})
    for number in range(annotators):
        link = api.post(f"projects/{ARTICLES}/invitations/", json={"role": "annotator"}).json()
        client = httpx2.Client(base_url=api.base_url, timeout=60, trust_env=False)
        person = {"username": f"annotator{number}", "password": str(uuid.uuid4())}
        client.post(f"join/{link['secret']}/", json={"account": person}).raise_for_status()
        client.headers["X-CSRFToken"] = client.cookies["wenmai_csrf"]
        clients.append(client)
    server.latest_job(ARTICLES, "import", "succeeded", HOUR)
    server.latest_job(ARTICLES, "predict", "succeeded", HOUR)
    return clients


def measure(server: Any, annotators: int, seconds: int) -> bool:
    clients, tally = prepare(server, annotators, seconds), Tally()
    lines = (
        json.dumps({"document": f"文书{n // SENTENCES_EACH}", "text": f"第{n}日，{crime(n).text}"})
        for n in range(SENTENCES)
    )
    server.api.post(
        f"projects/{JUDGMENTS}/imports/", files={"files": ("a.jsonl", "\n".join(lines))}
    )
    now, round_length = time.monotonic(), SECONDS_BETWEEN_SAVES * SAVES_EACH
    with ThreadPoolExecutor(annotators) as pool:
        starts = [now + round_length * (n + 0.5) / (annotators + 1) for n in range(annotators)]
        for person in [
            pool.submit(annotate, client, tally, due=due, until=now + seconds)
            for client, due in zip(clients, starts, strict=True)
        ]:
            person.result()

    for name, times in tally.times.items():
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{name:5}{len(times):6} requests, median {median:4.0f} ms, p95 {p95:4.0f} ms")
    lost = sum(
        abs(count - server.api.get(f"items/{item}/revisions/").json()["count"])
        for item, count in Counter(tally.saves).items()
    )
    print(f"{len(tally.errors)} errors, {lost} lost saves", *tally.errors[:5], sep="\n")
    jobs = server.api.get(f"projects/{JUDGMENTS}/jobs/").json()["results"][1::-1]
    for job in jobs:
        period = f"{job['created_at'][11:19]} to {(job['finished_at'] or '')[11:19] or 'now'}"
        count = sum(job["report"]["counts"].values()) if job["report"] else job["done"]
        print(f"Meanwhile, {job['kind']}: {job['status']}, {count} judgments, {period}")
    return not (lost or tally.errors or any(job["error"] for job in jobs))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--sqlite", action="store_true")
    parser.add_argument("--annotators", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=120)
    asked, settings = parser.parse_args(), {"DATABASE_URL": "", "CELERY_BROKER_URL": ""}
    with ExitStack() as stack:
        if not asked.sqlite:
            settings["DATABASE_URL"] = stack.enter_context(Postgres(is_durable=True)).new_database()
            settings["CELERY_BROKER_URL"] = stack.enter_context(Redis()).url
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(Installation(folder, **settings))
        server.start()
        sys.exit(not measure(server, asked.annotators, asked.seconds))


if __name__ == "__main__":
    main()
