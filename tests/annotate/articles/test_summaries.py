"""A suggested text is a person's work only once they have confirmed it, as it now reads."""

import json
from pathlib import Path

import pytest

from annotate.corpus.imports import import_files
from annotate.projects.services import configure
from inference.discourse.trees.summary import abstract, lead
from inference.discourse.trees.tree import Node
from inference.schemes import MCDTB
from tests.support.api import save, work
from tests.support.corrections import correct, final_labels, join_step, mask, split
from tests.support.files import in_memory
from tests.support.texts import LABELS, NODES, PARAGRAPHS, XML

pytestmark = pytest.mark.django_db

CASES = json.loads((Path(__file__).parents[2] / "cases" / "summaries.json").read_bytes())["cases"]


def counted(project, format="mcdtb"):
    """Per sort of text: written, confirmed and unconfirmed."""
    counts = project.get_kind().files.count_suggestions(format, project.items.get().to_document())
    return [(one["written"], one["confirmed"], one["unconfirmed"]) for one in counts.values()]


@pytest.fixture
def confirmed(item, annotator):
    return LABELS | {"confirmed": save(annotator, item).json()["suggestions"]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_the_page_suggests_by_the_same_rules(case):
    topics, nodes = "甲乙丙丁戊", list(map(Node.from_dict, case["nodes"]))
    assert (lead(topics, nodes), abstract(topics, nodes, scheme=MCDTB)) == (
        case["lead"],
        case["abstract"],
    )


def test_work_without_the_record_counts_only_what_was_written(project, item, annotator):
    save(annotator, item, labels=LABELS | {"topics": ["建成了。", *[None] * 4]}, submit=True)
    assert counted(project) == [(1, 0, 4), (0, 0, 1), (0, 0, 1)]
    assert counted(project, "rs3") == []


def test_gold_counts_as_written_where_its_file_has_the_texts(project):
    list(import_files(project, [in_memory("气象站.xml", XML)], gold=True))
    assert counted(project) == [(5, 0, 0), (1, 0, 0), (1, 0, 0)]


def test_a_gold_tree_alone_confirms_nothing(project):
    record = {"paragraphs": PARAGRAPHS, "nodes": LABELS["nodes"], "confirmed": True}
    list(import_files(project, [in_memory("树.jsonl", json.dumps(record))], gold=True))
    assert counted(project) == [(0, 0, 5), (0, 0, 1), (0, 0, 1)]


def test_a_confirmation_lapses_when_the_suggestion_changes(project, item, annotator, confirmed):
    save(annotator, item, 1, confirmed, submit=True)
    assert counted(project) == [(0, 5, 0), (0, 1, 0), (0, 1, 0)]
    assert work(annotator, item)["labels"] == confirmed

    flipped = [Node(NODES[0].children, "Summary", 2).to_dict(), *LABELS["nodes"][1:]]
    save(annotator, item, 2, confirmed | {"nodes": flipped}, submit=True)
    assert counted(project) == [(0, 5, 0), (0, 0, 1), (0, 0, 1)]
    assert work(annotator, item)["labels"]["confirmed"]["lead"] is None


def test_confirming_is_no_disagreement(project, item, annotator, colleague, request):
    configure(project, double_percent=100)
    confirmed = request.getfixturevalue("confirmed")
    save(annotator, item, 1, confirmed, submit=True)
    save(colleague, item, submit=True)
    assert (final_labels(item), project.items.get().settled_by) == (confirmed, "agreement")


def test_confirmations_follow_corrections_of_the_text(project, item, admin, annotator, confirmed):
    save(annotator, item, 1, confirmed, submit=True)
    correct(admin, item, mask("青禾", "某地"), join_step(2))
    assert "青禾" not in json.dumps(final_labels(item), ensure_ascii=False)
    assert counted(project) == [(0, 3, 1), (0, 1, 0), (0, 0, 1)]

    correct(admin, item, split(1, 17))
    opened = work(annotator, item)
    save(annotator, item, opened["revision"], opened["labels"], submit=True)
    assert counted(project)[0] == (0, 3, 2)


@pytest.mark.parametrize("record", [True, {"topics": [None]}, {"lead": "甲"}])
def test_a_record_of_another_shape_is_refused(item, annotator, record):
    refusal = save(annotator, item, labels=LABELS | {"confirmed": record})
    assert (refusal.status_code, "“confirmed” needs" in refusal.json()["detail"]) == (400, True)
