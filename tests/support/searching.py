"""Steps of the tests of search, precedents, threads, the tutor and the audit."""

import json

from annotate.corpus.imports import import_files
from tests.support.files import as_jsonl, in_memory
from tests.support.texts import LABELS, PARAGRAPHS


def add_gold(project, records, **options):
    """Returns all the project's items."""
    outcomes = import_files(
        project, [in_memory("金.jsonl", as_jsonl(records))], gold=True, **options
    )
    assert [one.note for one in outcomes if one.status != "imported"] == []
    return list(project.items.order_by("pk"))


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
