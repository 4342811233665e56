"""How the time and memory of picking 500 texts grow with the pool.

Usage: python -m benchmarks.picking

Each pool has texts of random characters with synthetic predictions, in a SQLite database of its
own. A twentieth as many are in hand. It measures processor time, and Python's and NumPy's memory.
"""

import random
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks.listing import in_own_home, prepare

POOLS, COUNT, BATCH = (2500, 10_000), 500, 500


def prediction(size: int, names: list[str]) -> dict[str, Any]:
    def node(first: int) -> dict[str, Any]:
        best = random.choices(names, [0.6**at for at in range(len(names))], k=3)
        return {
            "children": [[first, first], [first + 1, size]],
            "relation": best[0],
            "ranking": [{"relation": name, "confidence": random.random()} for name in best],
            "disagreement": [{"source": "", "relation": best[1]}] * (random.random() < 0.3),
        }

    steps = ([random.random() for _ in range(gaps)] for gaps in range(2, size))
    return {
        "nodes": [node(first) for first in range(1, size)],
        "trace": [{"split": step, "combine": step} for step in steps],
    }


def add(project: Any, numbers: range) -> None:
    from django.db.models import OuterRef, Subquery

    from annotate.corpus.models import Item, Prediction
    from annotate.corpus.near_duplicates import sketch_missing
    from tests.support.prose import babble

    version, names = project.model_versions.get(), list(project.get_kind().scheme.names)

    def content(number: int, size: int) -> dict[str, Any]:
        paragraphs = [babble(20 * number + at, 80) for at in range(size)]
        return {"title": "", "dateline": "", "paragraphs": paragraphs}

    items = Item.objects.bulk_create(
        Item(
            project=project,
            size=(size := random.randint(3, 12)),
            content=content(n, size),
            digest=str(n),
            confidence=random.random(),
            status="predicted" if n % 21 else "started",
        )
        for n in numbers
    )
    bases = Prediction.objects.bulk_create(
        Prediction(item=item, model_version=version, result={}) for item in items
    )
    Prediction.objects.bulk_create(
        Prediction(item=item, model_version=version, base=base, result=prediction(item.size, names))
        for item, base in zip(items, bases, strict=True)
    )
    weighed = Prediction.objects.filter(item=OuterRef("pk"), base__isnull=False)
    project.items.filter(prediction=None).update(prediction=Subquery(weighed.values("pk")))
    sketch_missing(project)  # as an import does


def seconds(request: Callable[[], Any]) -> float:
    began = time.process_time()
    assert (answer := request()).status_code == 200, answer.content
    return time.process_time() - began


def megabytes(request: Callable[[], Any]) -> float:
    tracemalloc.start()
    request()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    from annotate.picking.pool import WAYS

    random.seed(1)
    project, client = prepare(0)
    url = f"/api/projects/{project.pk}/"
    client.get(f"{url}items/")  # the first request imports every view
    for size in POOLS:
        total = size + size // 20
        for start in range(project.items.count(), total, BATCH):
            add(project, range(start, min(start + BATCH, total)))
        for way in WAYS:
            body = {"count": COUNT, "way": way}
            pick = partial(client.post, f"{url}picks/preview/", body, format="json")
            print(f"{size:6} {way:14}{seconds(pick):6.2f} s{megabytes(pick):6.0f} MB", flush=True)
        listing = partial(client.get, f"{url}items/?sort=confidence&min_size=5")
        print(f"{size:6} {'sorted list':14}{seconds(listing):6.2f} s")


if __name__ == "__main__":
    in_own_home(main)
