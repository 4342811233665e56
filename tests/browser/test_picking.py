"""A lead sorts a pool of fictional texts, picks some and shares them out."""

import pytest
from playwright.sync_api import expect

from tests.support.files import as_jsonl
from tests.support.pages import button, log_in, serious_violations
from tests.support.prose import babble

pytestmark = pytest.mark.server


def test_texts_are_sorted_picked_and_shared_out(page, installation):
    api = installation.api
    project = api.post("projects/", json={"name": "候选", "has_starter": False}).json()["id"]
    records = [
        {"title": f"第{size}篇", "paragraphs": [babble(9 * size + at, 20) for at in range(size)]}
        for size in (3, 5, 2, 4)
    ]
    api.post(f"projects/{project}/imports/", files={"files": ("池.jsonl", as_jsonl(records))})
    installation.latest_job(project, "import", "succeeded")
    log_in(page, installation, f"projects/{project}/items")
    dialog, rows = page.get_by_role("dialog"), page.locator(".item-table tbody tr")

    button(page, "Paragraphs").click()
    button(page, "Filter").click()
    page.get_by_label("Paragraphs max").fill("4")
    expect(rows).to_have_count(3)
    page.reload()
    expect(rows).to_contain_text(["第2篇", "第3篇", "第4篇"])

    button(page, "Pick the next…").click()
    dialog.get_by_label("Pick by").select_option("length")
    dialog.get_by_label("How many").fill("2")
    expect(dialog).to_contain_text("Picked 2 of the 3")
    expect(dialog.locator("tbody tr")).to_contain_text(["第4篇", "第3篇"])
    expect(button(page, "Share out 2")).to_be_enabled()
    assert serious_violations(page) == []
    button(page, "Share out 2").dblclick()
    expect(dialog).to_contain_text("Texts assigned. admin: 2.")
    page.keyboard.press("Escape")
    expect(rows.filter(has_text="admin")).to_contain_text(["第3篇", "第4篇"])
