"""Retraining in a corpus whose items have fixed parts."""

import json

import pytest

from annotate.corpus.imports import import_files
from annotate.corpus.selectors import finished_items
from annotate.learning import examples
from annotate.learning.heldout import divide
from annotate.projects.services import create_project
from annotate.work.models import Revision
from tests.support.api import post
from tests.support.files import in_memory
from tests.support.models import add_trees, retrain

pytestmark = pytest.mark.django_db


def parts_of(revisions):
    rows = Revision.objects.filter(pk__in=revisions)
    return sorted(rows.values_list("annotation__item__part", flat=True))


def test_it_learns_from_train_is_judged_on_dev_and_reports_test(project, admin, wenmai, tmp_path):
    add_trees(project, (100, 101), split="dev")
    add_trees(project, [102], split="test")
    refused = post(admin, f"projects/{project.pk}/trainings")
    assert (refused.status_code, "dev or test" in refused.json()["detail"]) == (400, True)

    add_trees(project, range(103, 109), split="train")
    add_trees(project, range(110, 115))
    project.items.filter(title="虚构103").update(is_withdrawn=True)
    counts = admin.get(f"/api/projects/{project.pk}/trainings/").json()
    assert counts == {"train": 5, "dev": 2, "test": 1, "none": 5}
    version, _ = retrain(admin, project, epochs=1)
    assert parts_of(version["revisions"]) == [""] * 5 + ["train"] * 5
    assert parts_of(version["held_out"]) == ["dev", "dev", "test"]
    scores = version["comparison"]
    assert (scores["part"], scores["documents"], scores["test"]["documents"]) == ("dev", 2, 1)

    asked = ("--project", project.name, "--parent", project.rules.starter(), "--epochs", 1)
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


def test_a_document_is_of_the_strictest_part_of_its_pieces(db):
    project = create_project("文书", kind="judgments", has_starter=False)
    units = [{"start": 0, "end": 4, "head": [1, 3]}]
    pieces = [("甲", "train", units), ("乙", "train", units), ("丙", "", units)]
    pieces += [("甲", "test", None), ("丙", "dev", units)]
    for number, (document, part, own) in enumerate(pieces):
        row = {"document": document, "text": f"{number}盗窃。", "split": part, "units": own}
        line = json.dumps({key: value for key, value in row.items() if value})
        list(import_files(project, [in_memory("句.jsonl", line)], gold=True))
    taught, held_out = divide(project, list(finished_items(project)))
    names = {part: [i.content["document"] for i in items] for part, items in held_out.items()}
    assert [item.content["document"] for item in taught] == ["乙"]
    assert names == {"dev": ["丙", "丙"], "test": ["甲"]}
    assert [one.part for one in examples.of_project(project)] == ["test", "train", "dev", "dev"]
