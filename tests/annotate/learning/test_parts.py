"""Retraining in a corpus whose items have fixed parts."""

import json

import pytest

from annotate.corpus.imports import import_files
from annotate.corpus.selectors import finished_items
from annotate.learning import comparison, examples
from annotate.learning.groups import Groups
from annotate.learning.heldout import divide, never_learned
from annotate.projects.services import create_project
from annotate.work.models import Revision
from tests.support.api import post
from tests.support.files import in_memory
from tests.support.models import add_trees, add_twins, retrain

pytestmark = pytest.mark.django_db


def parts_of(revisions):
    rows = Revision.objects.filter(pk__in=revisions)
    return sorted(rows.values_list("annotation__item__part", flat=True))


def test_it_learns_from_train_is_judged_on_dev_and_reports_test(
    project, admin, wenmai, tmp_path, monkeypatch
):
    monkeypatch.setattr(comparison, "MIN_DOCUMENTS", 2)
    add_trees(project, (100, 101), split="dev")
    add_trees(project, [102], split="test")
    refused = post(admin, f"projects/{project.pk}/trainings")
    assert (refused.status_code, "dev or test" in refused.json()["detail"]) == (400, True)

    add_trees(project, range(103, 109), split="train")
    add_trees(project, range(110, 115))
    project.items.filter(title="虚构103").update(is_withdrawn=True)
    counts = admin.get(f"/api/projects/{project.pk}/trainings/").json()
    assert counts == {"train": 5, "dev": 2, "test": 1, "none": 5} | {
        "taught": 10,
        "part": "dev",
        "documents": 2,
        "needed": 2,
        "seen": 0,
    }
    version, _ = retrain(admin, project, epochs=1)
    assert parts_of(version["revisions"]) == [""] * 5 + ["train"] * 5
    assert parts_of(version["held_out"]) == ["dev", "dev", "test"]
    scores = version["comparison"]
    assert (scores["part"], scores["documents"], scores["test"]["documents"]) == ("dev", 2, 1)

    asked = (
        "--project",
        project.name,
        "--parent",
        project.get_kind().models.starter(),
        "--epochs",
        1,
    )
    assert "on 10 articles" in wenmai("train", *asked, "--out", tmp_path / "model")
    printed = wenmai("evaluate", "--project", project.name, "--model", tmp_path / "model")
    assert printed.startswith("On the dev part.\n2 articles")


def test_what_became_test_after_training_is_named_and_not_scored(project, admin):
    add_trees(project, range(100, 104))
    first, _ = retrain(admin, project, epochs=1)
    post(admin, f"models/{first['id']}/activate")
    item = project.items.get(title="虚构100")
    # After a correction, no model knows the text again.
    steps = [{"action": "mask", "old": "号", "new": "条"}]
    assert post(admin, f"items/{item.pk}/text", edition=0, steps=steps).status_code < 300
    add_trees(project, [104], split="test")
    project.items.filter(pk=item.pk).update(part="test")
    assert "条" in next(examples.of_project(project)).content["paragraphs"][0]

    second, _ = retrain(admin, project, epochs=1)
    scores = second["comparison"]
    assert (scores["part"], scores["seen"], scores["documents"]) == ("test", 1, 1)
    assert (scores["against"], scores["test"], second["parent_number"]) == (2, None, 1)
    listed = admin.get(f"/api/projects/{project.pk}/models/").json()
    assert [version["trained_on_reserved"] for version in listed] == [0, 1, 0]


def test_new_texts_are_held_out_until_they_make_up_for_a_dev_that_the_starter_knows(
    project, admin, monkeypatch
):
    def foretold():
        scope = admin.get(f"/api/projects/{project.pk}/trainings/").json()
        return tuple(scope[key] for key in ("taught", "part", "documents", "seen"))

    monkeypatch.setattr(comparison, "MIN_DOCUMENTS", 3)
    add_trees(project, [0, 1, 2, 100], split="dev")
    add_trees(project, range(3, 9))
    assert foretold() == (6, "dev", 1, 3)

    add_trees(project, range(101, 121))
    assert foretold() == (24, "", 3, 3)
    assert not project.held_out_decisions.exists()
    version, _ = retrain(admin, project, epochs=1)
    scores = version["comparison"]
    assert (
        version["trained_on"],
        scores["part"],
        scores["documents"],
        scores["seen"],
    ) == foretold()
    assert scores["verdict"] != "too_few"

    add_trees(project, range(121, 131))
    assert foretold() == (34, "", 3, 3)
    assert len(never_learned(project)) == 6


def test_twins_are_held_out_together_whenever_they_come(project):
    def held_out():
        return sorted(item.title for item in divide(project, list(finished_items(project))).scored)

    add_trees(project, range(100, 120))
    add_twins(project, range(100, 110))
    first = sorted(set(held_out()))
    add_twins(project, range(110, 120))
    assert (len(first), held_out()) == (4, sorted(first * 2))
    scope = divide(project, list(finished_items(project)))
    assert (len(scope.taught), scope.count_fair(scope.scored)) == (32, 4)


def test_a_twin_of_a_test_text_is_not_learned(project):
    add_trees(project, range(100, 103), split="train")
    add_twins(project, [100], split="test")
    taught = divide(project, list(finished_items(project))).taught
    assert [item.title for item in taught] == ["虚构101", "虚构102"]
    assert [one.part for one in examples.of_project(project)] == ["test", "train", "train", "test"]


def test_a_stock_sentence_does_not_join_judgments_but_a_copy_does(db):
    project = create_project("文书", kind="judgments", has_starter=False)
    units = [{"start": 0, "end": 7, "head": [2, 4]}]
    texts = {"甲": "某甲盗窃手机。", "乙": "某乙抢夺钱包。", "丙": "某甲盗窃手机！"}
    rows = [
        {"document": name, "text": text, "units": units}
        for name, own in texts.items()
        for text in (own, "事实足以认定。")
    ]
    lines = "\n".join(map(json.dumps, rows))
    list(import_files(project, [in_memory("句.jsonl", lines)], gold=True))
    groups = Groups(project)
    named = {item.content["document"]: groups.of(item) for item in project.items.all()}
    assert named["甲"] == named["丙"] != named["乙"]


def test_a_document_is_of_the_strictest_part_of_its_pieces(db):
    project = create_project("文书", kind="judgments", has_starter=False)
    units = [{"start": 0, "end": 4, "head": [1, 3]}]
    pieces = [("甲", "train", units), ("乙", "train", units), ("丙", "", units)]
    pieces += [("甲", "test", None), ("丙", "dev", units)]
    for number, (document, part, own) in enumerate(pieces):
        row = {"document": document, "text": f"{number}盗窃。", "split": part, "units": own}
        line = json.dumps({key: value for key, value in row.items() if value})
        list(import_files(project, [in_memory("句.jsonl", line)], gold=True))
    taught, held_out, *_ = divide(project, list(finished_items(project)))
    names = {part: [i.content["document"] for i in items] for part, items in held_out.items()}
    assert [item.content["document"] for item in taught] == ["乙"]
    assert names == {"dev": ["丙", "丙"], "test": ["甲"]}
    assert [one.part for one in examples.of_project(project)] == ["test", "train", "dev", "dev"]
