"""A project's own scheme holds wherever its trees are read, checked, summarised or parsed."""

import json

import pytest

from annotate.corpus.imports import import_files
from annotate.projects.models import Project
from inference.schemes import Scheme
from tests.support.api import save, work
from tests.support.files import in_memory
from tests.support.texts import LABELS

pytestmark = pytest.mark.django_db

OWN = Scheme.from_dict(
    {
        "name": "虚构",
        "labels": [
            {"name": "详-说-明", "centers": [1], "in_abstract": True},
            {"name": "列举", "centers": [3], "is_nary": True},
        ],
    }
)
PARAGRAPHS = ["甲。", "乙。", "丙。", "丁。", "戊。"]
NODES = [
    {"children": [[1, 1], [2, 5]], "relation": "详-说-明", "center": 1},
    {"children": [[2, 2], [3, 3], [4, 4], [5, 5]], "relation": "列举", "center": 3},
]


def adopt(project, scheme):
    Project.objects.filter(pk=project.pk).update(scheme=scheme.to_dict())
    return Project.objects.get(pk=project.pk)


def test_saves_are_checked_and_summarised_by_it(project, item, annotator):
    adopt(project, OWN)
    refused = save(annotator, item, labels=LABELS)
    assert (refused.status_code, "详-说-明, 列举" in refused.json()["detail"]) == (400, True)
    pins = [{"span": [2, 5], "relation": "列举"}]
    topics = {"topics": PARAGRAPHS}
    assert save(annotator, item, labels={"nodes": NODES, "pins": pins} | topics).status_code == 201
    saved = work(annotator, item)
    assert saved["labels"]["pins"] == pins
    assert saved["suggestions"]["abstract"] == "甲。乙。丙。丁。戊。"


@pytest.mark.parametrize("format", ["jsonl", "mcdtb", "rs3"])
def test_files_are_read_and_written_by_it(project, format):
    project = adopt(project, OWN)
    record = json.dumps({"paragraphs": PARAGRAPHS, "nodes": NODES})
    list(import_files(project, [in_memory("甲.jsonl", record)], gold=True))
    item = project.items.get()
    [(_, parts)] = project.get_kind().files.writers[format]([item.to_document()])
    written = b"".join(parts).decode()
    assert ("列举" in written, "Joint" in written) == (True, False)
