"""No edit is lost, whatever happens to the tab or the network, and the page says how it stands."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    button,
    confirm_summary,
    expect_status,
    log_in,
    look,
    more,
    node,
    press,
    relabel,
)
from tests.support.texts import LABELS, PLAIN, TITLE

pytestmark = pytest.mark.server

SAVES = "**/revisions/"
UNREACHABLE = "cannot be reached"
OFFER = "The server has not confirmed your edit of"


def refuse(route):
    route.abort()


def open_tab(context, url):
    page = context.new_page()
    page.goto(url)
    return page


def expect_root(page, relation, status):
    expect(node(page, "1–5")).to_contain_text(relation)
    expect_status(page, status)


@pytest.fixture
def stored(installation, item):
    return lambda: installation.api.get(f"items/{item}/").json()


@pytest.fixture
def stored_root(stored):
    return lambda: stored()["labels"]["nodes"][0]["relation"]


def test_undo_outlives_a_reload_and_only_a_real_change_is_submitted_again(
    page, installation, item, stored, stored_root
):
    log_in(page, installation, f"items/{item}")
    predicted = stored_root()
    relabel(page, "1–5", "Contrast")
    expect_status(page, "Draft saved")
    page.reload()
    expect_root(page, "Contrast", "Draft saved")
    for key, relation in (("Control+z", predicted), ("Control+y", "Contrast")):
        page.keyboard.press(key)
        expect_root(page, relation, "Draft saved")
        assert stored_root() == relation

    button(page, "Submit").click()
    button(page, "Submit without confirming").click()
    expect_status(page, "Submitted")
    relabel(page, "1–5", "Progression")
    expect_status(page, "Saved; submit again to update")
    page.reload()
    expect(button(page, "Submit and next")).to_be_visible()
    page.keyboard.press("Control+z")
    expect_root(page, "Contrast", "Submitted")
    page.keyboard.press("Control+y")
    button(page, "Submit and next").click()
    confirm_summary(page)
    page.wait_for_url("**/projects/*")
    assert stored()["submitted_labels"]["nodes"][0]["relation"] == "Progression"


def test_two_tabs_lose_nothing_in_an_outage_and_follow_each_other(
    page, installation, item, stored_root
):
    log_in(page, installation, f"items/{item}")
    context, url = page.context, page.url
    context.route(SAVES, refuse)
    relabel(page, "1–5", "Contrast")
    expect_status(page, "Not saved yet")
    second = open_tab(context, url)
    expect_root(second, "Contrast", "Not saved yet")
    relabel(second, "1–5", "Progression")
    relabel(page, "1–5", "Supplement")
    for tab in (page, second):
        expect(tab.get_by_text(UNREACHABLE)).to_be_visible()
        tab.close()

    context.unroute(SAVES)
    first = open_tab(context, url)
    expect_root(first, "Supplement", "Draft saved")
    assert stored_root() == "Supplement"
    button(first, "View").click()
    button(first, "Use this version").click()
    expect_root(first, "Progression", "Draft saved")
    expect(first.get_by_text(OFFER)).to_have_count(0)

    second = open_tab(context, url)
    relabel(second, "1–5", "Contrast")
    expect_root(first, "Contrast", "Draft saved")
    expect(first.get_by_text("that you saved in another tab")).to_be_visible()

    second.route(SAVES, refuse)
    relabel(second, "1–5", "Supplement")
    first.keyboard.press("Control+z")
    expect_status(first, "Draft saved")
    second.unroute(SAVES)
    expect_status(second, "Not saved")
    assert stored_root() != "Supplement"
    button(second, "Load the other version").click()
    expect_root(second, stored_root(), "Draft saved")
    second.keyboard.press("Control+z")
    for tab in (second, first):
        expect_root(tab, "Supplement", "Draft saved")
    assert stored_root() == "Supplement"


def test_a_save_that_hangs_blocks_nothing_and_the_notice_ends_with_the_outage(
    page, installation, item, stored_root
):
    page.clock.install()
    page.route("**/scheme/", refuse)
    log_in(page, installation, f"items/{item}")
    expect(button(page, "Try again")).to_be_visible()
    page.unroute("**/scheme/")
    button(page, "Try again").click()

    hanging = []
    page.route(SAVES, lambda route: hanging.append(route))
    with page.expect_request(SAVES):
        relabel(page, "1–5", "Contrast")
    button(page, "Skip").click()
    page.wait_for_url("**/projects/*")
    page.route("**/next/", refuse)
    button(page, "Annotate").click()
    expect(page.get_by_text(UNREACHABLE)).to_be_visible()
    page.clock.fast_forward(6000)
    expect(page.get_by_text(UNREACHABLE)).to_have_count(0)

    page.get_by_role("alert").get_by_role("link", name=TITLE).click()
    expect(node(page, "1–5")).to_have_text("Contrast")
    page.clock.fast_forward(11_000)
    expect_status(page, "Not saved yet")
    page.route(SAVES, lambda route: route.continue_())
    expect_status(page, "Draft saved")
    expect(page.get_by_text(UNREACHABLE)).to_have_count(0)
    assert stored_root() == "Contrast"


def test_an_edit_that_comes_after_the_approval_stays_on_offer(page, installation, item):
    api, save = installation.api, {"base": 0, "request_id": "1", "labels": LABELS, "submit": True}
    api.post(f"items/{item}/revisions/", json=save)
    log_in(page, installation, f"items/{item}")
    page.route(SAVES, refuse)
    relabel(page, "1–5", "Contrast")
    basis = api.get(f"items/{item}/review/").json()["basis"]
    api.post(f"items/{item}/review/", json=save | {"basis": basis})
    page.unroute(SAVES)
    expect(page.get_by_text("A reviewer has approved this version")).to_be_visible()

    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))
    page.reload()
    expect(page.get_by_text(OFFER)).to_be_visible()
    assert questions == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    kept = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert kept["labels"]["nodes"][0]["relation"] == "Contrast"
    button(page, "Discard").click()
    button(page, "Discard for good").click()
    expect(page.get_by_text(OFFER)).to_have_count(0)


def test_an_edit_of_a_text_that_was_corrected_is_carried_over(page, installation, item, stored):
    log_in(page, installation, f"items/{item}")
    relabel(page, "1–5", "Progression")
    expect_status(page, "Draft saved")
    page.route(SAVES, refuse)
    relabel(page, "1–5", "Contrast")
    steps = [{"action": "split", "number": 1, "offset": 17}]
    installation.api.post(
        f"items/{item}/text/", json={"edition": stored()["edition"], "steps": steps}
    )
    page.unroute(SAVES)
    button(page, "Open it again").click()
    expect(node(page, "1–6")).to_have_text("Progression")
    button(page, "View").click()
    expect(page.get_by_text("It was made before the text was corrected.")).to_be_visible()
    button(page, "Use this version").click()
    expect(node(page, "1–6")).to_have_text("Contrast")
    expect_status(page, "Draft saved")

    more(page, "History")
    page.get_by_role("dialog").get_by_role("button", name="Draft").last.click()
    expect(page.get_by_text("about the text before it was corrected")).to_be_visible()
    button(page, "Restore this version").click()
    expect_status(page, "Draft saved")
    assert stored()["labels"]["nodes"][0]["relation"] == "Progression"


def test_no_key_submits_what_it_was_not_meant_for(page, installation, add_articles):
    ids = add_articles({f"{name}.txt": PLAIN.replace("青禾", name) for name in ("东溪", "西岭")})

    def work(at):
        return installation.api.get(f"items/{ids[at]}/").json()

    log_in(page, installation, f"items/{ids[0]}")
    expect_status(page, "Not started")
    button(page, "Guideline").click()
    page.keyboard.press("Enter")
    expect(button(page, "Guideline")).to_have_attribute("aria-pressed", "true")

    press(page, "ArrowDown c " * 4 + "ArrowDown")
    for _ in range(3):
        button(page, "Confirm the suggestion").first.dblclick()
    expect(page.get_by_text("Confirmed", exact=True)).to_have_count(3)

    # The second A comes on the way, and a third in the moment that the next article is drawn.
    page.evaluate(
        """() => new MutationObserver((_, observer) => {
          if (!document.querySelector("h1")?.textContent.startsWith("西岭")) return;
          observer.disconnect();
          const press = new KeyboardEvent("keydown", { key: "a", bubbles: true });
          setTimeout(() => document.body.dispatchEvent(press), 50);
        }).observe(document.body, { childList: true, subtree: true })"""
    )
    look(page)
    page.keyboard.type("aa")
    page.wait_for_url(f"**/items/{ids[1]}")
    expect_status(page, "Not started")
    look(page)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [bool(work(at)["submitted_revision"]) for at in (0, 1)] == [True, False]

    # Safari marks the key that ends a composition by its code alone.
    page.locator("body").dispatch_event("keydown", {"key": "a", "keyCode": 229, "bubbles": True})
    abstract = page.get_by_label("Abstract")
    abstract.fill("甲&乙<公司>𠮷")
    input_method = page.context.new_cdp_session(page)
    composing = {"text": "qixiang", "selectionStart": 7, "selectionEnd": 7}
    input_method.send("Input.imeSetComposition", composing)
    page.keyboard.press("Control+Enter")
    input_method.send("Input.insertText", {"text": "气象"})
    page.keyboard.press("a")
    expect(abstract).to_have_value("甲&乙<公司>𠮷气象a")
    expect_status(page, "Draft saved")
    assert work(1)["submitted_revision"] is None
    page.keyboard.press("Control+Enter")
    confirm_summary(page)
    expect_status(page, "Submitted")
    assert work(1)["submitted_labels"]["abstract"] == "甲&乙<公司>𠮷气象a"
