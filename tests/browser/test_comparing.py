"""A reviewer compares trees, and edits the result with the parser's help."""

import json

import httpx2
import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    button,
    confirm_summary,
    expect_status,
    log_in,
    node,
    press,
    serious_violations,
)
from tests.support.texts import LABELS, PARAGRAPHS, RIVAL

pytestmark = pytest.mark.server

ROOTS = ["Evaluation", "Evaluation", "Supplement", "Background", "Summary"]
OVERRULED = [{"span": [2, 2], "function": "Background", "derived": "Situation"}]
PROPOSED = RIVAL | {"topics": ["茶农欢迎预警。", *[None] * 4], "functions": OVERRULED}


def with_root(relation):
    root, *others = LABELS["nodes"]
    return LABELS | {"nodes": [root | {"relation": relation}, *others], "pins": []}


def test_five_answers_an_edit_that_reparses_and_a_proposal(page, installation, item):
    api = installation.api
    project = api.get(f"items/{item}/", params={"peek": True}).json()["project"]
    api.patch(f"projects/{project}/", json={"double_percent": 100, "overlap": 5})
    gold = json.dumps({"title": "金标", "paragraphs": PARAGRAPHS[::-1], "nodes": LABELS["nodes"]})
    options = {"gold": True, "protect": True}
    api.post(f"projects/{project}/imports/", files={"files": ("金标.jsonl", gold)}, data=options)
    installation.latest_job(project, "import", "succeeded")
    rows = api.get(f"projects/{project}/items/").json()["results"]
    [protected] = [row["id"] for row in rows if row["title"] == "金标"]

    for name, relation in zip("赵钱孙李周", ROOTS, strict=True):
        secret = api.post(f"projects/{project}/invitations/", json={"role": "annotator"}).json()[
            "secret"
        ]
        with httpx2.Client(base_url=api.base_url, timeout=60, trust_env=False) as theirs:
            theirs.headers["X-CSRFToken"] = theirs.get("session/").json()["csrf_token"]
            account = {"username": f"小{name}", "password": "一个足够长的虚构密码"}
            joined = theirs.post(f"join/{secret}/", json={"account": account})
            theirs.headers["X-CSRFToken"] = joined.json()["csrf_token"]
            answers = {item: with_root(relation)} | ({protected: PROPOSED} if name == "周" else {})
            for to, labels in answers.items():
                body = {"base": 0, "request_id": "1", "labels": labels, "submit": True}
                theirs.post(f"items/{to}/revisions/", json=body).raise_for_status()

    # The tree on the right is at first one that differs, and then the one that is asked for.
    log_in(page, installation, f"items/{item}/review")
    facing = page.locator(".facing")
    expect(node(facing, "1–5")).to_have_text("Supplement")
    button(page.get_by_role("group", name="The answer on the right"), "小周").click()
    expect(node(facing, "1–5")).to_have_text("Summary")
    assert serious_violations(page) == []
    page.get_by_role("region", name="Paragraphs 1–5").get_by_role("button", name="小李").click()

    # The answers came without pins, yet the parser keeps to the side that was taken.
    button(page, "Tree").click()
    with page.expect_request(lambda request: '"rebuild":true' in (request.post_data or "")):
        press(page, "Home Shift+ArrowDown g")
    expect_status(page, "Draft saved")
    work = api.get(f"items/{item}/review/").json()
    nodes, pins = work["labels"]["nodes"], work["labels"]["pins"]
    assert (nodes[0], pins[-1]) == (with_root("Background")["nodes"][0], {"span": [1, 2]})
    body = {"prediction": work["prediction"]["id"], "pins": pins}
    parsed = api.post(f"items/{item}/reparse/", json=body).json()["nodes"]
    assert [each["children"] for each in nodes] == [each["children"] for each in parsed]

    page.goto(f"{installation.url}items/{protected}/review")
    expect(page.locator(".whose b")).to_have_text(["Protected labels", "小周"])
    press(page, "2 1 2 2")
    button(page, "Approve").click()
    confirm_summary(page)
    expect_status(page, "Approved")
    final = api.get(f"items/{protected}/").json()["labels"]
    assert final["nodes"] == [RIVAL["nodes"][0], *LABELS["nodes"][1:]]
    assert (final["topics"], final["functions"]) == (PROPOSED["topics"], OVERRULED)
