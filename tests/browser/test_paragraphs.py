import pytest
from playwright.sync_api import expect

from tests.support.pages import button, log_in, node, point, relabel
from tests.support.texts import PARAGRAPHS

pytestmark = pytest.mark.server


def test_an_admin_divides_an_article_anew_and_an_open_tab_is_told(page, installation, item):
    log_in(page, installation, f"items/{item}")
    other = page.context.new_page()
    other.goto(page.url)
    expect(node(other, "1–5")).to_be_visible()

    page.bring_to_front()
    button(page, "Paragraphs").click()
    button(page, "Merge after paragraph 2").click()
    button(page, "Split before 它将为周边十").click()
    page.mouse.click(*point(page.locator(".divisible").nth(3), "去年春天，"))
    button(page, "Save paragraphs").click()
    expect(node(page, "1–6")).to_be_visible()
    first, second, third, fourth, fifth = PARAGRAPHS
    divided = [first[:17], first[17:], second + third, fourth[:5], fourth[5:], fifth]
    expect(page.locator(".paragraph p")).to_have_text(divided)

    other.bring_to_front()
    relabel(other, "1–5", "Contrast")
    expect(other.get_by_role("alert")).to_contain_text("changed this article's paragraphs")
    button(other, "Open it again").click()
    expect(node(other, "1–6")).to_be_visible()
