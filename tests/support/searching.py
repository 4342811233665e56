"""Steps of the tests of search, precedents, threads, the tutor and the audit."""

import json

from django.contrib.auth import get_user_model

from annotate.audit.models import Finding
from annotate.corpus.imports import import_files
from annotate.search.models import Example, Sweep
from annotate.talk.models import Thread
from annotate.work.models import Revision
from annotate.work.tutor.models import Attempt, Pass
from tests.support.files import as_jsonl, in_memory
from tests.support.texts import LABELS, PARAGRAPHS


def add_gold(project, records, **options):
    """Returns all the project's items."""
    outcomes = import_files(
        project, [in_memory("金.jsonl", as_jsonl(records))], gold=True, **options
    )
    assert [one.note for one in outcomes if one.status not in ("imported", "overlap")] == []
    return list(project.items.order_by("pk"))


def add_team_records(item):
    """A row in each table of threads, examples, relabellings, the audit and the tutor."""
    revision = Revision.objects.filter(annotation__item=item).earliest("pk")
    project, user = item.project, get_user_model().objects.earliest("pk")
    at = {"item": item, "start": 0, "end": 5}
    thread = Thread.objects.create(**at, about="passage", author=user)
    thread.remarks.create(author=user, text="这里算评价吗？")
    thread.participants.create(user=user, is_unread=True)
    Example.objects.create(**at, project=project, note="典型")
    sweep = Sweep.objects.create(project=project, author=user, label="Joint")
    sweep.items.create(before=revision, after=revision, cases=1)
    names = {"label": "Joint", "proposed": "Sequence", "scheme_version": 0}
    Finding.objects.create(**at, **names, project=project, doubt=0.5, reasons={}, kept_by=user)
    attempt = Attempt.objects.create(project=project, item=item, user=user, is_check=False)
    attempt.saves.create(
        number=1, labels=LABELS, edition=0, scheme_version=0, submitted=True, request_id="1"
    )
    Pass.objects.create(project=project, user=user)


def station(number=0, **fields):
    """The five-paragraph article, under a title of its own."""
    return {
        "name": f"站{number}",
        "title": f"第{number}篇",
        "paragraphs": PARAGRAPHS,
        **LABELS,
        **fields,
    }


def place(first, last, paragraphs=PARAGRAPHS):
    return [len("".join(paragraphs[: first - 1])), len("".join(paragraphs[:last]))]


def search(client, project, **query):
    answer = client.get(f"/api/projects/{project.pk}/search/", query)
    assert answer.status_code == 200, answer.json()
    return answer.json()


def spans(client, project, **query):
    return [hit["span"] for hit in search(client, project, **query)["hits"]]


def lines(output):
    return list(map(json.loads, output.splitlines()))
