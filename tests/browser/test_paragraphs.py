import pytest
from playwright.sync_api import expect

from tests.support.judgments import CHARGE, FACTS, JUDGMENT
from tests.support.pages import (
    button,
    confirm_summary,
    expect_status,
    log_in,
    more,
    node,
    point,
    serious_violations,
)
from tests.support.texts import PARAGRAPHS

pytestmark = pytest.mark.server


def change(page, name):
    """Press a button, and wait until its change is listed."""
    listed, pressed = page.locator(".correcting aside li"), button(page, name)
    expect(pressed).to_be_enabled()
    count = listed.count()
    pressed.click()
    expect(listed).to_have_count(count + 1)


def test_an_article_is_mended_before_and_after_it_is_finished(page, installation, item):
    log_in(page, installation, f"items/{item}")
    more(page, "Correct the text")
    change(page, "Join 2 and 3")
    texts = page.locator(".segment:not([data-heading]) p")
    page.mouse.click(*point(texts.nth(2), "去年春天，"))
    change(page, "Split before 一场没有预报")
    page.reload()
    first, second, third, fourth, fifth = PARAGRAPHS
    expect(texts).to_have_text([first, second + third, fourth[:5], fourth[5:], fifth])
    change(page, "Split before 它将为周边十")
    button(page, "Save the text").dblclick()
    expect(node(page, "1–6")).to_be_visible()
    button(page, "Submit").click()
    confirm_summary(page)
    expect_status(page, "Submitted")

    other = page.context.new_page()
    other.goto(page.url)
    expect(node(other, "1–6")).to_be_visible()
    page.bring_to_front()
    more(page, "Correct the text")
    button(page, "Edit: Paragraph 3").click()
    page.get_by_role("textbox", name="Paragraph 3").fill(second.replace("九百", "八百") + third)
    page.reload()
    change(page, "Done")
    page.get_by_label("Replace", exact=True).fill("青禾")
    page.get_by_label("With", exact=True).fill("某某")
    change(page, "Replace everywhere")
    expect(page.get_by_text("One annotation is carried over.")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    change(page, "Split before 站内还装有一")
    expect(page.get_by_role("alert")).to_contain_text("back for a look: admin’s answer")
    assert serious_violations(page) == []
    button(page, "Save the text").click()
    expect(node(page, "3–4")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("Paragraph 3 was split in two")
    expect(page.locator("body")).not_to_contain_text("青禾")
    expect(page.locator("body")).to_contain_text("八百米")

    more(page, "History")
    page.get_by_role("dialog").get_by_role("button", name="Submitted").click()
    expect(page.get_by_role("dialog")).to_contain_text("九百米")

    other.bring_to_front()
    button(other, "Open it again").click()
    expect(node(other, "1–7")).to_be_visible()


def test_a_judgments_passages_and_sentences_are_chosen_in_the_editor(page, installation):
    api = installation.api
    project = api.post("projects/", json={"name": "虚构选段", "kind": "judgments"}).json()["id"]
    api.post(f"projects/{project}/imports/", files=[("files", ("抢劫案.txt", JUDGMENT))])
    installation.latest_job(project, "predict", "succeeded")
    [row] = api.get(f"projects/{project}/items/").json()["results"]
    log_in(page, installation, f"items/{row['id']}")
    button(page, "Submit").click()
    expect_status(page, "Submitted")
    before = api.get(f"items/{row['id']}/").json()["labels"]["sentences"]

    more(page, "Passages")
    for line, words, name in (
        (CHARGE, CHARGE.partition("，")[2], "Add selection"),
        (FACTS[0], FACTS[2], "Drop selection"),
    ):
        select(page.locator(".passages p", has_text=line), words)
        change(page, name)
    page.get_by_text("Sentences", exact=True).click()
    change(page, "Join 2 and 3")
    expect(button(page, "Join 2 and 3")).to_have_count(0)
    expect(button(page, "Save the text")).to_be_enabled()
    page.keyboard.press("Control+z")
    expect(button(page, "Join 2 and 3")).to_be_visible()
    assert serious_violations(page) == []

    button(page, "Text").click()
    page.keyboard.press("n")
    expect_status(page, "Saved; submit again to update")
    expect(button(page, "Submit")).to_be_disabled()
    page.keyboard.press("Control+z")
    expect_status(page, "Submitted")
    page.get_by_role("link", name="Show the changes").click()
    button(page, "Save the text").click()
    expect(page.get_by_role("alert").filter(has_text="A passage was added")).to_be_visible()

    after = api.get(f"items/{row['id']}/").json()
    sentences = [sentence["text"] for sentence in after["content"]["sentences"]]
    assert sentences == [CHARGE.partition("，")[2], *FACTS[:2]]
    assert after["labels"]["sentences"][1:] == before[:2]


def select(line, words):
    start, mouse = line.text_content().partition(words)[0], line.page.mouse
    mouse.move(*point(line, start))
    mouse.down()
    mouse.move(*point(line, start + words), steps=3)
    mouse.up()
