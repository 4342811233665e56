"""A suggested text is a person's work only once they have confirmed it, as it now reads."""

import json
from pathlib import Path

import pytest

from annotate.articles.documents import to_example
from annotate.corpus.imports import import_files
from annotate.formats.article import Labels
from annotate.formats.mcdtb.functions import read_overrules
from annotate.projects.services import configure
from inference.discourse.trees.summary import abstract, lead
from inference.discourse.trees.tree import Node
from inference.schemes import MCDTB
from tests.support.api import save, work
from tests.support.corrections import correct, final_labels, join_step, mask, split
from tests.support.files import in_memory, read
from tests.support.texts import LABELS, NODES, PARAGRAPHS, XML

pytestmark = pytest.mark.django_db

CASES, FUNCTIONS = (
    json.loads((Path(__file__).parents[2] / "cases" / f"{name}.json").read_bytes())["cases"]
    for name in ("summaries", "functions")
)
SUGGESTED = {
    "topics": ["青禾镇有了气象站。", *[None] * 4],
    "lead": None,
    "abstract": "青禾镇的摘要。",
}
OVERRULED = [{"span": [5, 5], "function": "Sumup", "derived": "Comment"}]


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


def exported(project, format):
    documents = [project.items.get().to_document()]
    [(name, chunks)] = project.get_kind().files.writers[format](documents)
    [article] = read(name, b"".join(chunks))
    return article.labels


def test_a_models_suggestion_is_exported_and_masked_but_is_nobodys_work(
    project, item, admin, annotator
):
    kind = project.get_kind()
    labels = kind.start_from(item.content, {"nodes": LABELS["nodes"], "suggested": SUGGESTED})
    suggestions = save(annotator, item, labels=labels, submit=True).json()["suggestions"]
    assert (suggestions["lead"], suggestions["abstract"]) == (
        "青禾镇有了气象站。",
        "青禾镇的摘要。",
    )
    assert counted(project) == [(0, 0, 5), (0, 0, 1), (0, 0, 1)]
    assert to_example(project.items.get().to_document(), MCDTB).topics == ()

    save(annotator, item, 1, labels | {"confirmed": suggestions}, submit=True)
    correct(admin, item, mask("青禾", "某某"))
    assert "青禾" not in json.dumps(final_labels(item), ensure_ascii=False)
    assert exported(project, "mcdtb").topics[0] == "某某镇有了气象站。"
    assert to_example(project.items.get().to_document(), MCDTB).topics[0] == "某某镇有了气象站。"


def test_answers_differ_in_what_people_stated_and_not_in_what_was_suggested(project, confirmed):
    agree, other = project.get_kind().agree, LABELS | {"suggested": SUGGESTED}
    assert agree(confirmed, other)
    assert agree(confirmed, LABELS | {"topics": confirmed["confirmed"]["topics"]})
    assert not agree(confirmed, other | {"confirmed": SUGGESTED})
    assert not agree(LABELS, LABELS | {"functions": OVERRULED})
    assert agree(LABELS, LABELS | {"functions": [OVERRULED[0] | {"derived": "Story"}]})


@pytest.mark.parametrize("case", FUNCTIONS, ids=lambda case: case["why"])
def test_the_page_derives_functions_by_the_same_rules(case):
    nodes, overruled = list(map(Node.from_dict, case["nodes"])), read_overrules(case["overruled"])
    found = Labels(nodes, [None] * case["size"], scheme=MCDTB, functions=overruled).all_functions()
    assert {"{}-{}".format(*span): name for span, name in found.items()} == case["functions"]


@pytest.mark.parametrize("format", ["mcdtb", "jsonl"])
def test_an_overruled_function_follows_the_text_and_is_read_back(
    project, item, admin, annotator, format
):
    save(annotator, item, labels=LABELS | {"functions": OVERRULED}, submit=True)
    correct(admin, item, join_step(2))
    assert exported(project, format).overruled == [((4, 4), "Sumup", "Comment")]


def test_an_imported_function_shows_as_overruled_and_can_follow_the_tree_again(project, annotator):
    xml = XML.replace('Function="Comment"', 'Function="Sumup"')
    list(import_files(project, [in_memory("气象站.xml", xml)], gold=True))
    opened = work(annotator, item := project.items.get())
    assert opened["labels"]["functions"][-1:] == OVERRULED
    save(annotator, item, opened["revision"], opened["labels"] | {"functions": []}, submit=True)
    assert exported(project, "mcdtb").all_functions()[5, 5] == "Comment"


@pytest.mark.parametrize(
    "part",
    [{"functions": [{"span": [1, 1]}]}, {"functions": "Lead"}, {"suggested": {"topics": ["甲"]}}],
)
def test_functions_or_suggestions_of_another_shape_are_refused(item, annotator, part):
    assert save(annotator, item, labels=LABELS | part).status_code == 400


def test_agreement_covers_topic_sentences_and_functions(project, item, admin, annotator, colleague):
    configure(project, double_percent=100)
    save(
        annotator, item, labels=LABELS | {"topics": ["建成了。", "甲。", *[None] * 3]}, submit=True
    )
    theirs = {"topics": ["建好了。", *[None] * 4], "functions": OVERRULED}
    save(colleague, item, labels=LABELS | theirs, submit=True)
    figures = admin.get(f"/api/projects/{project.pk}/dashboard/").json()
    scores = figures["agreement"]["overall"]["scores"]
    assert (scores["relation"], scores["topic"]) == (100, 75)
    assert scores["function"] == pytest.approx(100 * 8 / 9)
    assert project.items.get().status == "disputed"
