"""A question on a text that two people annotate, from the inbox to the asker's removal."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, log_in, more, press, serious_violations

pytestmark = pytest.mark.server


def test_a_question_takes_no_slot_and_its_reply_waits(page, installation, item, enlist):
    api = installation.api
    project = api.get(f"items/{item}/", params={"peek": True}).json()["project"]
    api.patch(f"projects/{project}/", json={"double_percent": 100})
    asker = enlist(project)
    button(asker, "Annotate").click()
    expect(button(asker, "Submit")).to_be_visible()
    press(asker, ";")
    asker.get_by_label("Comment on").fill("末段算评价吗？")
    button(asker, "Send").click()
    expect(button(asker, "Resolve")).to_be_visible()

    log_in(page, installation, "inbox")
    page.locator(f"a[href^='/items/{item}?']").click()
    expect(page.get_by_text("reads your reply before submitting")).to_be_visible()
    page.get_by_label("Reply").fill("我看算。")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("paragraph").filter(has_text="我看算。")).to_be_visible()
    second = enlist(project)
    button(second, "Annotate").click()
    expect(second).to_have_url(asker.url)

    asker.reload()
    more(asker, "Comments")
    expect(asker.get_by_text("Replies waiting: 1.")).to_be_visible()
    expect(asker.get_by_text("我看算。")).to_have_count(0)
    assert serious_violations(asker) == []
    button(asker, "Read now anyway").dblclick()
    expect(asker.get_by_text("我看算。")).to_be_visible()
    expect(button(asker, "Resolve")).to_be_visible()

    member = api.get(f"projects/{project}/members/").json()[-2]
    api.delete(f"members/{member['id']}/")
    button(asker, "Skip").click()
    expect(asker.get_by_text("may have removed you from its project")).to_be_visible()
    asker.reload()
    expect(asker.get_by_text("may have removed you from its project")).to_be_visible()
