"""No edit is lost, whatever happens to the tab or the network."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, expect_status, log_in, node, relabel

pytestmark = pytest.mark.server


@pytest.fixture(autouse=True)
def _open_item(page, installation, item):
    log_in(page, installation, f"items/{item}")


@pytest.fixture
def stored_root(installation, item):
    return lambda: installation.api.get(f"items/{item}/").json()["labels"]["nodes"][0]["relation"]


def test_an_edit_saves_itself_and_so_do_undo_and_redo(page, stored_root):
    predicted = stored_root()
    relabel(page, "1–5", "Contrast")
    for key, relation in (("Control+z", predicted), ("Control+y", "Contrast")):
        page.keyboard.press(key)
        expect_status(page, "Draft saved")
        assert stored_root() == relation
    page.reload()
    expect(node(page, "1–5")).to_have_text("Contrast")


def test_a_second_tab_gets_a_conflict_and_loses_nothing(page, stored_root):
    other = page.context.new_page()
    other.goto(page.url)
    expect_status(other, "Not started")
    relabel(page, "1–5", "Contrast")
    expect_status(page, "Draft saved")

    relabel(other, "1–5", "Progression")
    expect_status(other, "Not saved")
    assert stored_root() == "Contrast"
    button(other, "Load the other version").click()
    expect(node(other, "1–5")).to_have_text("Contrast")
    other.keyboard.press("Control+z")
    expect(node(other, "1–5")).to_have_text("Progression")
    expect_status(other, "Draft saved")
    assert stored_root() == "Progression"


def test_an_edit_made_offline_survives_closing_the_tab(page, stored_root):
    expect_status(page, "Not started")
    page.context.set_offline(True)
    relabel(page, "1–5", "Contrast")
    expect_status(page, "Not saved yet")
    context, url = page.context, page.url
    page.close()

    context.set_offline(False)
    again = context.new_page()
    again.goto(url)
    expect_status(again, "Draft saved")
    assert stored_root() == "Contrast"


def test_the_editor_waits_for_the_relations_that_it_offers(page):
    page.route("**/api/relations/", lambda route: route.abort())
    page.reload()
    expect(button(page, "Try again")).to_be_visible()
    expect(node(page, "1–5")).to_have_count(0)
    page.unroute("**/api/relations/")
    button(page, "Try again").click()
    relabel(page, "1–5", "Contrast")
    expect_status(page, "Draft saved")


def test_no_shortcut_fires_during_composition_or_in_a_text_field(page, installation, item):
    expect_status(page, "Not started")
    keys = {"key": "Enter", "ctrlKey": True, "isComposing": True, "bubbles": True}
    page.locator("body").dispatch_event("keydown", keys)
    page.locator("body").dispatch_event("keydown", {"key": "a", "keyCode": 229, "bubbles": True})
    button(page, "Summary").click()
    page.get_by_label("Abstract").fill("甲&乙<公司>𠮷")
    expect_status(page, "Draft saved")
    work = installation.api.get(f"items/{item}/").json()
    assert (work["labels"]["abstract"], work["submitted_revision"]) == ("甲&乙<公司>𠮷", None)
