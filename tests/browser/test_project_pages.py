"""The pages on which admins run a project."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, go_to, log_in, serious_violations

pytestmark = pytest.mark.server

PASSWORD = "一个足够长的虚构密码"
PHONE = {"width": 390, "height": 800}
JOINT = {"children": [[1, 1], [2, 2]], "relation": "Joint", "center": 3}


@pytest.fixture
def project(installation, request):
    body = {"name": f"虚构的新闻篇章树库 {request.node.name}", "has_starter": False}
    return installation.api.post("projects/", json=body).json()["id"]


@pytest.fixture
def second_admin(installation, project, new_page):
    sent = installation.api.post(f"projects/{project}/invitations/", json={"role": "admin"})
    page, link = new_page(), f"{installation.url}join/{sent.json()['secret']}"
    page.goto(link)
    page.get_by_label("User name").fill(f"主管{project}")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Make an account and join").click()
    expect(page.get_by_role("link", name="Set-up")).to_be_visible()
    page.goto(link)
    expect(page.get_by_role("alert")).to_contain_text("has been used")
    expect(button(page, "Try again")).to_have_count(0)
    return page


def test_two_admins_edit_the_guideline(installation, project, page, second_admin):
    path, other = f"projects/{project}/guideline", second_admin
    log_in(page, installation, path)
    other.goto(installation.url + path)
    for tab, rule in ((page, "评价须有说话人。"), (other, "背景须早于事件。")):
        tab.get_by_label("The guideline, in Markdown").fill(rule)
    button(page, "Save").dblclick()
    expect(page.get_by_role("status")).to_have_text("Saved")
    button(other, "Save").click()
    expect(other.get_by_role("alert")).to_contain_text("评价须有说话人。")
    other.reload()
    source = other.get_by_label("The guideline, in Markdown")
    expect(source).to_have_value("背景须早于事件。")
    expect(other.get_by_role("alert")).to_be_visible()
    source.fill("评价须有说话人。\n背景须早于事件。")
    button(other, "Save in place of version 1").click()
    expect(other.get_by_role("region", name="History")).to_contain_text("Version 2")
    assert serious_violations(other) == []

    source.fill("还没想好。")
    log_in(other, installation, path)  # the next person, in the same tab
    expect(source).to_have_value("评价须有说话人。\n背景须早于事件。")


def test_settings_change_only_when_they_are_meant_to(installation, project, second_admin):
    page, url = second_admin, f"{installation.url}projects/{project}"
    page.goto(f"{url}/team")
    page.get_by_label(f"Role of 主管{project}").press("ArrowUp")
    page.once("dialog", lambda dialog: dialog.dismiss())
    button(page, "Change role").click()
    go_to(page, "Queue and tutor")
    page.get_by_label("Annotated without the prediction").fill("")
    button(page, "Save").click()
    expect(page.get_by_text("A valid integer is required.", exact=True)).to_be_visible()
    assert installation.api.get(f"projects/{project}/members/").json()[0]["role"] == "admin"

    go_to(page, "Set-up", "Project")
    page.get_by_role("textbox", name="Project name").fill(f"改名之后的虚构新闻篇章树库{project}")
    button(page, "Save").click()
    expect(page.get_by_role("region", name="Log")).to_contain_text("Renamed the project")
    button(page, "Archive").dblclick()
    expect(page.get_by_text("This project is archived.")).to_be_visible()
    assert serious_violations(page) == []


def faults(page):
    """Once it has loaded: what axe finds, and whether anything sticks out of a phone."""
    expect(page.locator("main :is(h1, h2, p)").first).to_be_visible()
    expect(page.get_by_role("status", name="Loading")).to_have_count(0)
    is_wide = page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]
    return [(page.url, fault) for fault in serious_violations(page) + ["too wide"] * is_wide]


def test_every_page_passes_axe_and_fits_a_phone(installation, project, page):
    page.set_viewport_size(PHONE)
    sent = installation.api.post(f"projects/{project}/invitations/", json={"role": "annotator"})
    for path in ("", f"join/{sent.json()['secret']}", "reset/unknown"):
        page.goto(installation.url + path)
        expect(page.locator("form, [role=alert]").first).to_be_visible()
        assert serious_violations(page) == [], path
    log_in(page, installation)
    found = []
    for path in ("", "inbox", "account", "system", "nowhere", "items/1/text", "projects/1"):
        page.goto(installation.url + path)
        found += faults(page)
    places = page.get_by_role("navigation", name="Places").get_by_role("link")
    expect(places).to_have_text(["Articles", "Quality", "Models", "Publishing", "Set-up"])
    for place in places.all():
        place.click()
        expect(place).to_have_attribute("aria-current", "true")
        for link in page.locator("nav.pages a").all() or [place]:
            link.click()
            expect(link).to_have_attribute("aria-current", "true")
            found += faults(page)
    assert found == []


def test_an_annotator_has_only_their_places_and_a_guideline_from_the_start(project, enlist):
    page = enlist(project)
    places = page.get_by_role("navigation", name="Places").get_by_role("link")
    expect(places).to_have_text(["Articles", "Search", "Guideline"])
    go_to(page, "Guideline")
    expect(page.get_by_text("Events or steps in the order in which they happen.")).to_be_visible()


def test_a_release_is_made_once_and_its_draw_kept(installation, project, page):
    lines = [
        {
            "paragraphs": [f"第{n}号渡船首航。", "乘客很多。"],
            "nodes": [JOINT],
            "栏目": "甲乙"[n % 2],
        }
        for n in range(4)
    ]
    files = {"files": ("渡船.jsonl", "\n".join(map(json.dumps, lines)))}
    installation.api.post(f"projects/{project}/imports/", files=files, data={"gold": True})
    installation.latest_job(project, "import", "succeeded")
    log_in(page, installation, f"projects/{project}/releases")
    page.get_by_role("link", name="Edit the licence").click()
    about = page.get_by_role("region", name="About the corpus")
    about.get_by_label("Licence").fill("仅供研究")
    button(about, "Save").click()
    expect(about).to_contain_text("Saved")
    page.go_back()
    page.get_by_label("DISRPT").check()
    page.get_by_label("Labels only").check()
    page.get_by_label("Map labels to others").check()
    button(page, "Fill in the classes").click()
    page.get_by_label("Split into train, dev and test").check()
    page.get_by_label("Balance by").select_option("栏目")
    page.get_by_label("Add each annotator").check()
    button(page, "Make release").dblclick()
    card = page.get_by_role("region", name="v1")
    for words in ("Test is empty.", "Labels only", "14 labels mapped", "仅供研究"):
        expect(card).to_contain_text(words)
    page.on("dialog", lambda dialog: dialog.accept())
    button(page, "Keep this draw").click()
    expect(card).to_contain_text("4 texts now have a fixed part.")
    assert serious_violations(page) == []
    page.reload()
    expect(page.get_by_label("Labels only")).to_be_checked()
    button(page, "Delete").click()
    expect(card).to_have_count(0)
    assert installation.api.get(f"projects/{project}/jobs/?kind=export").json()["count"] == 1
