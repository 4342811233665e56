"""A lead's week with a corpus that changes."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, go_to, log_in
from tests.support.texts import PARAGRAPHS

pytestmark = pytest.mark.server

NAME = "青禾镇志"
TITLES = ["山间气象站建成并投入使用", "茶农用上了霜冻预警", "镇图书馆延长开放时间", "误收的一篇"]


def as_file(titles):
    records = (
        {"title": title, "paragraphs": [title + text for text in PARAGRAPHS]}
        | {"体裁": "通讯" if at % 2 else "消息", "年份": 2031}
        for at, title in enumerate(titles)
    )
    return {"files": ("虚构.jsonl", "\n".join(map(json.dumps, records)))}


def choose(page, menu, choice):
    button(page, menu).click()
    page.get_by_role("menuitem", name=choice, exact=True).click()


def confirm(page, deed):
    expect(button(page, deed)).to_be_disabled()
    page.get_by_label("This cannot be undone").fill(NAME)
    button(page, deed).dblclick()


def test_texts_are_described_withdrawn_erased_and_their_project_deleted(page, installation):
    api = installation.api
    project = api.post("projects/", json={"name": NAME, "has_starter": False}).json()["id"]
    for titles in (TITLES, ["导错的一篇"]):
        api.post(f"projects/{project}/imports/", files=as_file(titles))
        installation.latest_job(project, "import", "succeeded")
    log_in(page, installation, f"projects/{project}/import")
    dialog, rows = page.get_by_role("dialog"), page.locator("tbody tr")

    button(page, "Undo…").first.click()
    expect(dialog).to_contain_text("nobody has worked on are deleted: 1")
    button(page, "Undo the import").dblclick()
    expect(page.get_by_text("The import is undone. Texts deleted: 1")).to_be_visible()

    go_to(page, "Articles")
    button(page, "Filter").click()
    page.get_by_label("Metadata").select_option("体裁")
    page.get_by_placeholder("Any value").click()
    page.get_by_role("option", name="消息").click()
    expect(rows).to_have_count(2)
    rows.first.get_by_role("checkbox").check()
    button(page, "Select all 2").click()
    rows.first.get_by_role("checkbox").uncheck()
    expect(page.get_by_text("1 selected")).to_be_visible()
    page.get_by_label("Select this page").check()
    choose(page, "Set part", "Test")
    expect(rows).to_contain_text(["Test", "Test"])
    choose(page, "More", "Edit metadata…")
    dialog.get_by_label("Field").fill("版面")
    dialog.get_by_label("Value").fill("一版")
    button(page, "Save").click()
    expect(rows.first).to_contain_text("版面: 一版")
    choose(page, "More", "Protect")
    expect(page.get_by_role("img", name="Protected")).to_have_count(2)
    choose(page, "More", "Withdraw")
    expect(page.get_by_text("Nothing matches.")).to_be_visible()
    expect(page.get_by_text("2 selected")).to_be_hidden()
    page.get_by_text("Withdrawn 2").click()
    expect(rows).to_have_count(2)
    page.get_by_label("Select this page").check()
    button(page, "Restore").click()
    expect(page.get_by_text("All 4")).to_be_visible()

    page.goto(f"{installation.url}projects/{project}/items")
    button(page, f"Details of {TITLES[0]}").click()
    dialog.get_by_label("Title").fill("气象站建成")
    button(page, "Remove 版面").click()
    button(page, "Save").click()
    expect(page.get_by_role("link", name="气象站建成", exact=True)).to_be_visible()
    expect(rows.first).not_to_contain_text("版面")

    page.set_viewport_size({"width": 390, "height": 800})
    assert rows.first.bounding_box()["height"] < 120
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    button(page, f"Details of {TITLES[-1]}").click()
    button(page, "Erase for good…").click()
    expect(dialog).to_contain_text(f"Texts: 1 ({TITLES[-1]})")
    confirm(page, "Erase for good")
    expect(page.get_by_text("Texts erased for good: 1.")).to_be_visible()
    expect(rows).to_have_count(3)

    page.set_viewport_size({"width": 1366, "height": 800})
    go_to(page, "Set-up", "Project")
    expect(page.get_by_text("Erased for good.")).to_be_visible()
    button(page, "Delete…").click()
    confirm(page, "Delete the project")
    expect(page.get_by_role("heading", name="Projects")).to_be_visible()
    expect(page.get_by_text(NAME)).to_have_count(0)
