import pytest

from annotate.projects.guideline import save_guideline
from annotate.projects.services import create_project
from tests.support.api import post, save
from tests.support.corrections import correct, rewrite
from tests.support.judgments import as_line, crime
from tests.support.searching import add_gold, place, station
from tests.support.texts import LABELS, PARAGRAPHS, RIVAL, as_record, two_subjects

pytestmark = pytest.mark.django_db


def precedents(client, item, labels, at):
    return post(client, f"items/{item.pk}/precedents", labels=labels, place=at).json()


def guide(client, project):
    return client.get(f"/api/projects/{project.pk}/guideline/labels/").json()


def test_like_cases_come_with_counts_and_examples_whatever_the_node_is_called(
    project, item, annotator
):
    add_gold(project, [as_record(two_subjects(seed)) for seed in range(6)])
    add_gold(project, [station(n, **(RIVAL if n < 9 else {})) for n in range(24)])
    found = precedents(annotator, item, LABELS, place(1, 5))
    assert found == precedents(annotator, item, RIVAL, place(1, 5))
    assert [(one["label"], one["count"]) for one in found["labels"]] == [
        ("Evaluation", 11),
        ("Supplement", 9),
    ]
    assert [hit["right"][:3] for hit in found["labels"][0]["hits"]] == ["茶农们"] * 3


def test_an_item_is_no_precedent_for_itself_and_an_unfinished_tree_will_do(
    project, item, annotator, colleague
):
    save(colleague, item, submit=True)
    begun = LABELS | {"nodes": LABELS["nodes"][-1:]}
    assert precedents(annotator, item, begun, place(2, 3)) == {
        "labels": [],
        "compared": 0,
        "pending": 0,
    }
    assert "no node or head there" in precedents(annotator, item, begun, place(1, 5))["detail"]


def test_heads_have_precedents(join):
    project = create_project("文书", kind="judgments")
    item, *_ = add_gold(
        project, [as_line(crime(seed)) | {"document": f"案{seed}"} for seed in range(30)]
    )
    unit = item.final_labels["sentences"][0]["units"][0]
    found = precedents(join("lead", is_superuser=True), item, item.final_labels, unit["head"])
    head = item.content["sentences"][0]["text"][slice(*unit["head"])]
    assert found["labels"][0]["label"] == unit["pattern"]
    assert found["labels"][0]["hits"][0]["keyword"] == head


def test_a_labels_entry_is_what_stands_under_its_heading(project, admin):
    text = "# 规范\n总则\n## 因果关系\n先因后果。\n### 例外\n无。\n"
    text += "## Result-Cause（果因）\n先果后因。\n# 附录\n略"
    save_guideline(project, text, by=admin.user)
    assert guide(admin, project)["entries"] == {
        "Cause-Result": "先因后果。\n### 例外\n无。",
        "Result-Cause": "先果后因。",
    }


def test_a_model_example_follows_its_words_and_goes_with_its_node(project, admin, annotator):
    [item] = add_gold(project, [station()])
    assert post(admin, f"items/{item.pk}/examples", place=place(1, 2)).status_code == 400
    for note in ("草稿", "两段并举。"):
        post(admin, f"items/{item.pk}/examples", place=place(2, 3), note=note)
    correct(admin, item, rewrite(1, "今天，" + PARAGRAPHS[0]))
    [example] = guide(annotator, project)["examples"]
    assert (example["note"], example["hit"]["label"], example["hit"]["span"]) == (
        "两段并举。",
        "Joint",
        [2, 3],
    )
    save(annotator, item, labels=RIVAL, submit=True)
    assert (guide(annotator, project)["examples"], guide(admin, project)["examples"][0]["hit"]) == (
        [],
        None,
    )
    admin.delete(f"/api/examples/{example['id']}/")
    assert guide(admin, project)["examples"] == []
