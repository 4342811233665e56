"""Predictions that say less than today's parser does."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, expect_status, log_in, node, press, relabel
from tests.support.texts import LABELS, PARAGRAPHS

pytestmark = pytest.mark.server


def test_a_tie_is_one_decision_in_a_trace_that_was_stored_without_saying_so(
    page, installation, add_articles
):
    [item] = add_articles({"三段.txt": "\n".join(["三段", *PARAGRAPHS[:3]])})

    def as_first_released(route):
        work = route.fetch().json()
        [step] = work["prediction"]["result"]["trace"]
        del step["one_decision"], step["required"], step["barred"]
        route.fulfill(json=work)

    page.route(f"**/api/items/{item}/", as_first_released)
    log_in(page, installation, f"items/{item}")
    button(page, "Trace").click()
    expect(page.get_by_role("region", name="One decision")).to_contain_text("The same tree")
    expect(page.get_by_role("region", name="Rejected")).to_contain_text("Split into")
    expect(page.locator(".figure[data-verdict=same]")).to_contain_text("Combine")


def test_a_project_without_a_model_edits_an_imported_tree_or_builds_one(page, installation):
    api = installation.api
    project = api.post("projects/", json={"name": "无模型", "has_starter": False}).json()["id"]
    theirs = json.dumps({"title": "别家", "paragraphs": PARAGRAPHS, "nodes": LABELS["nodes"]})
    plain = "\n".join(["空白", *PARAGRAPHS[:4]])
    files = [("files", ("别家.jsonl", theirs)), ("files", ("空白.txt", plain))]
    api.post(f"projects/{project}/imports/", files=files, data={"predictions": "虚构系统"})
    installation.latest_job(project, "import", "succeeded")
    items = {
        row["title"]: row["id"] for row in api.get(f"projects/{project}/items/").json()["results"]
    }
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    def submitted(title):
        press(page, "Control+Enter s")
        expect_status(page, "Submitted")
        return api.get(f"items/{items[title]}/").json()["labels"]["nodes"]

    log_in(page, installation, f"items/{items['别家']}")
    expect(page.get_by_text("imported from “虚构系统”")).to_contain_text("no trace")
    expect(button(page, "Trace")).to_have_count(0)
    expect(node(page, "1–5")).to_have_text("Evaluation")
    relabel(page, "2–3", "Contrast")
    *others, pair = LABELS["nodes"]
    assert submitted("别家") == [*others, pair | {"relation": "Contrast"}]

    page.goto(f"{installation.url}items/{items['空白']}")
    expect(button(page, "Submit")).to_be_disabled()
    expect(page.get_by_text("no model")).to_be_visible()
    press(page, "End Shift+ArrowUp Shift+ArrowUp l")
    button(page, "Join after paragraph 1").click()
    assert submitted("空白") == [
        {"children": [[1, 1], [2, 4]], "relation": "Elaboration", "center": 1},
        {"children": [[2, 2], [3, 3], [4, 4]], "relation": "Joint", "center": 3},
    ]
    assert not [url for url in asked if "reparse" in url]
