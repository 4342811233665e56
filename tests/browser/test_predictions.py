"""Predictions that say less than today's parser does."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, log_in
from tests.support.texts import PARAGRAPHS

pytestmark = pytest.mark.server


def test_a_tie_is_one_decision_in_a_trace_that_was_stored_without_saying_so(
    page, installation, add_articles
):
    [item] = add_articles({"三段.txt": "\n".join(["三段", *PARAGRAPHS[:3]])})

    def as_first_released(route):
        work = route.fetch().json()
        [step] = work["prediction"]["result"]["trace"]
        del step["one_decision"], step["required"], step["barred"]
        route.fulfill(json=work)

    page.route(f"**/api/items/{item}/", as_first_released)
    log_in(page, installation, f"items/{item}")
    button(page, "Trace").click()
    expect(page.get_by_role("region", name="One decision")).to_contain_text("The same tree")
    expect(page.get_by_role("region", name="Rejected")).to_contain_text("Split into")
    expect(page.locator(".figure[data-verdict=same]")).to_contain_text("Combine")
