"""A tree may be as deep as it is long, which is deeper than Python's stack."""

import json

import pytest

from annotate.corpus.imports import import_files
from annotate.projects.services import configure
from inference.discourse.trees.segments import MAX_UNITS as SIZE
from inference.discourse.trees.tree import Node, top_down
from inference.drawing import draw
from tests.support.api import approve, release, review, save, work
from tests.support.files import in_memory, read

pytestmark = pytest.mark.django_db

PARAGRAPHS = [f"这是虚构的第{number}段{'，雨还在下' * 10}。" for number in range(1, SIZE + 1)]
LEFT = [Node(((1, n - 1), (n, n)), "Elaboration", 1) for n in range(SIZE, 1, -1)]
RIGHT = [Node(((n, n), (n + 1, SIZE)), "Summary", 2) for n in range(1, SIZE)]


def labels_of(nodes):
    return {"nodes": [node.to_dict() for node in nodes]}


@pytest.mark.parametrize(("own", "other"), [(LEFT, RIGHT), (RIGHT, LEFT)], ids=["left", "right"])
def test_it_is_saved_opened_compared_and_exported(project, admin, annotator, colleague, own, other):
    configure(project, double_percent=100)
    text = json.dumps({"name": "长文", "paragraphs": PARAGRAPHS})
    list(import_files(project, [in_memory("长文.jsonl", text)], gold=False))
    item = project.items.get()
    for person, nodes in ((annotator, own), (colleague, other)):
        assert save(person, item, labels=labels_of(nodes), submit=True).status_code == 201
    assert work(annotator, item)["suggestions"]["lead"] == PARAGRAPHS[0 if own is LEFT else -1]
    assert len(review(admin, item)["answers"]) == 2
    assert approve(admin, item, labels_of(own)).status_code == 201

    files = {}
    for format in project.get_kind().files.formats:
        files |= project.get_kind().files.writers[format]([project.items.get().to_document()])
    files = {name: b"".join(pieces) for name, pieces in files.items()}
    assert files.pop("长文.dis").count(b"(leaf ") == files.pop("长文.rsd").count(b"\n") == SIZE
    assert files.pop("articles.tok").count(b"BeginSeg") == files.pop("articles.rels").count(b"\n")
    assert len(files) == 4
    for name, data in files.items():
        assert top_down(read(name, data)[0].labels.nodes) == own, name
    released = release(admin, project, "jsonl")["articles.jsonl"]
    assert draw(json.loads(released)).html.count("虚构的第") == SIZE
