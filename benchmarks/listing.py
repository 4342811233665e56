"""How quick the list, the queue and the dashboard are at 100,000 articles.

Usage: python -m benchmarks.listing

It makes a SQLite database of its own, of about 1 GB, and times requests without a network. Half of
the articles are finished, and a fifth of those have two answers.
"""

import hashlib
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from typing import Any

import django

ITEMS, BATCH = 100_000, 5000


def fill(project: Any, users: list[Any], count: int) -> None:
    """Copies of one article of 600 characters, stored as the services would store them."""
    from django.db.models import OuterRef, Subquery

    from annotate.corpus.models import Item
    from annotate.projects.agreement import tally
    from annotate.reports.models import Comparison, Departure
    from annotate.work.models import Annotation, Assignment, Revision
    from tests.support.texts import LABELS, PARAGRAPHS

    content = {"title": "", "dateline": "", "paragraphs": [text * 4 for text in PARAGRAPHS]}
    counts, facts = project.get_kind().count_labels(LABELS), project.get_kind().facts(LABELS)
    common = {"project": project, "tally": tally(facts, facts), "saw_prediction": True}
    version, now = project.model_versions.get(), project.created_at
    for start in range(0, count, BATCH):
        items = Item.objects.bulk_create(
            Item(
                project=project,
                source=f"{n}.txt",
                title=f"第{n}篇",
                size=5,
                content=content,
                metadata={"年份": 2000 + n % 30},
                digest=hashlib.sha256(b"%d" % n).hexdigest(),
                confidence=n % 97 / 97,
                status="predicted",
                slots=1 if n % 5 else 2,
            )
            for n in range(start, start + BATCH)
        )
        if start >= count // 2:
            continue
        answers = [(item, user) for item in items for user in users[: item.slots]]
        Assignment.objects.bulk_create(
            Assignment(item=item, user=user, state="submitted") for item, user in answers
        )
        annotations = Annotation.objects.bulk_create(
            Annotation(item=item, author=user, submitted_at=now, seconds=60)
            for item, user in answers
        )
        Revision.objects.bulk_create(
            Revision(annotation=one, number=1, labels=LABELS, submitted=True) for one in annotations
        )
        first = Revision.objects.filter(annotation__item=OuterRef("pk")).values("pk")[:1]
        Item.objects.filter(pk__gte=items[0].pk).update(
            final=Subquery(first), status="finished", label_counts=counts
        )
        Departure.objects.bulk_create(
            Departure(annotation=one, model_version=version, corrections=0, **common)
            for one in annotations
        )
        Comparison.objects.bulk_create(
            Comparison(item=item, first=users[0], second=users[1], **common)
            for item in items
            if item.slots == 2
        )


def prepare(count: int = ITEMS) -> tuple[Any, Any]:
    """The project, and an admin's client."""
    from django.core.management import call_command
    from rest_framework.test import APIClient

    from annotate.accounts.services import create_user
    from annotate.projects.services import create_project

    call_command("migrate", verbosity=0)
    project = create_project("large", kind="articles")
    users = [create_user(name, superuser=True)[0] for name in ("first", "second")]
    fill(project, users, count)
    client = APIClient(SERVER_NAME="localhost")
    client.force_authenticate(users[0])
    return project, client


def in_own_home(run: Callable[[], None]) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            WENMAI_HOME=home, DATABASE_URL="", DJANGO_SETTINGS_MODULE="annotate.config.settings"
        )
        django.setup()
        run()


def main() -> None:
    from annotate.projects.services import configure

    project, client = prepare()
    base = f"/api/projects/{project.pk}/"

    def measure(path: str, body: Any = None, *, name: str = "", repeats: int = 5) -> None:
        times = []
        for _ in range(repeats):
            started = time.perf_counter()
            url = path if path.startswith("/") else base + path
            answer = client.get(url) if body is None else client.post(url, body, format="json")
            times.append(1000 * (time.perf_counter() - started))
            assert answer.status_code == 200, answer.content
            if path == "next/":
                client.post(f"/api/items/{answer.json()['item']}/skip/")
        print(f"{name or path:36}{statistics.median(times):8.0f} ms")

    measure("", name="counts")
    for query in ("", "page=2000", "status=disputed", "mark=double", "mark=flagged", "person=1"):
        measure(f"items/?{query}")
    measure("items/?search=99999")
    measure("items/?key=年份&value=2007")
    measure("metadata/?key=年份")
    for order in ("import", "random", "confidence"):
        configure(project, order=order)
        measure("next/", {}, name=f"next, by {order}")
    measure("next/", {"review": True}, name="next to review")
    measure(f"/api/items/{ITEMS}/", name="open")
    measure("dashboard/")
    assign = {"action": "assign", "person": 1, "filter": {}}
    measure("bulk/", assign, name="assign all", repeats=1)
    measure("next/", {}, name="next, of those assigned")


if __name__ == "__main__":
    in_own_home(main)
