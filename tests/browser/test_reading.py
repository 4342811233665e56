"""A long article stays readable, for everyone."""

import json

import pytest
from lxml import etree
from playwright.sync_api import expect

from inference.discourse.trees.segments import at_punctuation
from tests.support.pages import button, log_in, look, node, press, serious_violations
from tests.support.texts import PARAGRAPHS

pytestmark = pytest.mark.server

MARKUP = '甲&乙<script>"签约"'


def test_forty_long_paragraphs_on_a_small_screen(page, installation, add_articles):
    paragraphs = [f"{MARKUP}{number}。" + PARAGRAPHS[number % 4] * 5 for number in range(40)]
    [item] = add_articles({"长文.txt": "\n".join(["长文", *paragraphs])})
    # No tree is deeper than this one.
    chain = [
        {"children": [[1, last - 1], [last, last]], "relation": "Supplement", "center": 1}
        for last in range(2, 41)
    ]
    body = {"base": 0, "request_id": "1", "labels": {"nodes": chain}}
    installation.api.post(f"items/{item}/revisions/", json=body)
    page.set_viewport_size({"width": 1366, "height": 768})
    log_in(page, installation, f"items/{item}")

    tour = page.get_by_role("region", name="Quick tour")
    expect(tour).to_be_visible()
    assert serious_violations(page) == []
    for name in (*["Go on"] * 4, "Done"):
        button(page, name).click()
    page.reload()
    expect(node(page, "1–40")).to_be_attached()
    expect(tour).to_have_count(0)

    rows, sheet = page.locator(".paragraph"), page.get_by_role("region", name="The article")
    assert sheet.evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")
    assert rows.first.bounding_box()["width"] > 550
    expect(rows.nth(6)).to_be_in_viewport()
    press(page, "j j j z")
    expect(rows).to_have_count(3)
    expect(button(page, "Unfold 38 paragraphs")).to_be_in_viewport()
    assert serious_violations(page) == []
    press(page, "ArrowRight")
    expect(rows).to_have_count(40)
    expect(node(page, "1–37")).to_be_in_viewport()

    for keys in ("r", "Escape ?", "Escape Home", "t", "t"):
        press(page, keys)
        assert serious_violations(page) == [], keys

    button(page, "More").click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Save as SVG").click()
    assert download.value.suggested_filename == "长文.svg"
    picture = etree.parse(download.value.path()).getroot()
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    text = "".join(picture.itertext())
    assert all(paragraph in text for paragraph in paragraphs)
    assert text.count("Supplement") == 39


def test_a_long_tree_keeps_the_place(page, installation):
    api = installation.api
    project = api.post("projects/", json={"name": "位置", "unit": "clause"}).json()["id"]
    paragraphs = [f"第{n:02}天，雨停了，天晴了，人来了。风起了，云散了。" for n in range(40)]
    segments = [one.to_dict() for one in at_punctuation(paragraphs)]
    record = json.dumps({"paragraphs": paragraphs, "segments": segments})
    api.post(f"projects/{project}/imports/", files={"files": ("日记.jsonl", record)})
    installation.latest_job(project, "predict", "succeeded")
    [row] = api.get(f"projects/{project}/items/").json()["results"]
    page.set_viewport_size({"width": 1366, "height": 768})
    log_in(page, installation, f"items/{row['id']}")
    button(page, "Skip the tour").click()
    rows, title = page.locator(".paragraph"), page.locator("aside h2")
    expect(rows.nth(19)).to_be_in_viewport(ratio=1)

    def scroll_to(number):
        rows.nth(number - 1).evaluate("row => row.scrollIntoView()")
        look(page)

    # An arrow starts from what is in view, with or without a selection elsewhere.
    for number in (100, 200):
        scroll_to(number)
        press(page, "ArrowDown")
        expect(title).to_have_text(f"Clause {number}")
    press(page, "Control+k Escape")
    page.reload()
    for view in ("Diagram", "Tree"):
        button(page, view).click()
    press(page, "t")
    expect(page.locator(".paragraph", has_text="第33天")).to_be_in_viewport()
    press(page, "t")
    expect(title).to_have_text("Clause 200")
    expect(rows.nth(199)).to_be_in_viewport()
    scroll_to(50)
    page.reload()
    expect(rows.nth(49)).to_be_in_viewport()

    # The palette and the relations are searched by typing, and a pane leaves the text its width.
    page.set_viewport_size({"width": 1093, "height": 614})
    press(page, "ArrowDown ArrowLeft")
    width = rows.first.bounding_box()["width"]
    press(page, "Control+k")
    page.keyboard.type("guidel")
    press(page, "Enter")
    expect(page.get_by_role("region", name="Guideline")).to_be_visible()
    assert rows.first.bounding_box()["width"] == width
    press(page, "Escape Home Shift+ArrowDown g r")
    page.keyboard.type("concess")
    expect(rows.first).to_be_in_viewport()
    press(page, "Enter")
    expect(node(page, "1–2")).to_contain_text("Concession")
