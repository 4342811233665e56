import subprocess
import sys

import pytest

from annotate.corpus.imports import import_files
from annotate.corpus.models import Item, StoredScoring
from tests.support.api import run_jobs, save, work
from tests.support.files import in_memory
from tests.support.texts import LABELS

pytestmark = pytest.mark.django_db


@pytest.fixture
def reparse(annotator, item):
    run_jobs()
    item.refresh_from_db()

    def reparse(**body):
        body = {"prediction": item.prediction_id} | body
        return annotator.post(f"/api/items/{item.pk}/reparse/", body, format="json")

    return reparse


def test_without_pins_it_repeats_the_prediction(reparse, item):
    assert reparse().json() == item.prediction.result


def test_it_holds_the_pins_with_no_worker_and_stores_nothing(reparse, item, project):
    pins = [{"span": [2, 4], "children": [[2, 2], [3, 3], [4, 4]], "relation": "Sequence"}]
    parse = reparse(pins=pins).json()
    [node] = [node for node in parse["nodes"] if node["children"] == pins[0]["children"]]
    assert (node["relation"], node["center"], node["confidence"]) == ("Sequence", 3, 1)
    assert any(step["pinned"] for step in parse["trace"])
    assert (project.jobs.count(), item.annotations.count()) == (1, 0)


def test_one_module_can_be_asked_alone(reparse):
    assert {step["action"] for step in reparse(strategy="combine").json()["trace"]} == {"combine"}


def test_a_tree_can_be_rated_as_it_is(reparse):
    nodes = reparse(nodes=LABELS["nodes"], rebuild=False).json()["nodes"]
    assert [{key: n[key] for key in LABELS["nodes"][0]} for n in nodes] == LABELS["nodes"]
    assert all(3 <= len(node["ranking"]) <= 9 for node in nodes)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"pins": [{"span": [1, 3]}, {"span": [3, 4]}]}, "1–3 and 3–4 overlap"),
        ({"pins": [{"span": [4, 9]}]}, "not within paragraphs 1–5"),
        ({"pins": [{"span": [1, 2]}] * 4001}, "at most 4000"),
        ({"nodes": [{"children": [[8, 8], [9, 9]], "relation": "Joint", "center": 3}]}, "within"),
        ({"prediction": 2**70}, "cannot be parsed again"),
    ],
)
def test_a_bad_request_says_why(reparse, body, reason):
    response = reparse(**body)
    assert (response.status_code, reason in response.json()["detail"]) == (400, True)


def test_another_articles_prediction_is_not_read(reparse, project, item):
    list(import_files(project, [in_memory("乙.txt", "甲。\n乙。\n丙。")], gold=False))
    run_jobs()
    other = StoredScoring.objects.exclude(prediction__item=item).get()
    assert reparse(prediction=other.prediction_id).status_code == 400


def test_pins_are_saved_with_the_tree_if_they_hold(annotator, item):
    held = {"span": [2, 3], "relation": "Joint"}
    save(annotator, item, labels=LABELS | {"pins": [{"span": [3, 4]}, held]})
    assert work(annotator, item)["labels"]["pins"] == [held]


def test_the_web_process_imports_no_torch():
    code = "import sys, annotate.config.wsgi, annotate.server.urls; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_blind_article_is_parsed_again_for_its_reviewer_alone(reparse, item, annotator, reviewer):
    Item.objects.filter(pk=item.pk).update(is_blind=True)
    assert reparse().status_code == 400
    save(annotator, item, submit=True)
    body = {"prediction": reviewer.get(f"/api/items/{item.pk}/review/").json()["prediction"]["id"]}
    parsed = reviewer.post(f"/api/items/{item.pk}/reparse/", body, format="json")
    assert parsed.json() == item.prediction.result
