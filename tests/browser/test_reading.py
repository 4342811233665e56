"""A long article stays readable, for everyone."""

import pytest
from lxml import etree
from playwright.sync_api import expect

from tests.support.pages import button, log_in, node, press, serious_violations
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

    for keys in ("r", "Escape ?", "Escape Escape t", "t"):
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
