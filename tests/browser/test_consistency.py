"""Search, precedents, the audit, comments, the tutor and the tables."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.files import as_jsonl
from tests.support.judgments import as_line, crime
from tests.support.pages import (
    GLANCE_MS,
    button,
    go_to,
    log_in,
    node,
    press,
    relabel,
    serious_violations,
)
from tests.support.texts import LABELS, PARAGRAPHS, PLAIN, RIVAL

pytestmark = pytest.mark.server


def station(number, labels=LABELS):
    return {"title": f"第{number}篇", "paragraphs": PARAGRAPHS, **labels}


def pane(page, name):
    return page.get_by_role("region", name=name, exact=True)


@pytest.fixture
def finished(installation, request):
    """Makes a project of finished work, and returns its id."""

    def make(records, kind="articles", **options):
        api = installation.api
        project = api.post("projects/", json={"name": request.node.name, "kind": kind}).json()["id"]
        files = [("files", ("金.jsonl", as_jsonl(records)))]
        api.post(f"projects/{project}/imports/", files=files, data={"gold": True, **options})
        installation.latest_job(project, "import", "succeeded")
        return project

    return make


def test_hits_are_found_exported_relabelled_and_changed_back(page, installation, finished):
    log_in(page, installation, f"projects/{finished(map(station, range(3)))}/search")
    page.get_by_label("The second part starts with").fill("茶农")
    expect(page.get_by_text("3 hits")).to_be_visible()
    page.reload()
    counts = page.get_by_role("group", name="Hits by label")
    expect(counts).to_contain_text("Evaluation")
    with page.expect_download() as saved:
        page.get_by_role("link", name="CSV").click()
    assert saved.value.path().read_text(encoding="utf-8").count("Evaluation") == 3

    page.get_by_label("Choose all on this page").check()
    page.get_by_label("Relabel as…").select_option("Supplement")
    assert serious_violations(page) == []
    button(page, "Relabel").dblclick()
    expect(page.get_by_text("3 hits are relabelled.")).to_be_in_viewport()
    expect(counts).to_contain_text("Supplement")
    button(page, "Undo").first.click()
    expect(page.get_by_text("3 hits are changed back.")).to_be_visible()
    expect(counts).to_contain_text("Evaluation")

    go_to(page, "Publishing", "Tables")
    expect(page.get_by_role("row", name="Evaluation").first).to_contain_text("3")
    assert serious_violations(page) == []


def test_the_audit_puts_the_odd_label_first_and_one_key_corrects_it(page, installation, finished):
    odd = LABELS | {"nodes": [RIVAL["nodes"][0], *LABELS["nodes"][1:]]}
    project = finished([*map(station, range(8)), station(8, odd)])
    log_in(page, installation, f"projects/{project}/audit")
    button(page, "Start an audit").dblclick()
    expect(page.get_by_role("button", name="Make it").first).to_contain_text("Evaluation")
    assert serious_violations(page) == []
    button(page, "Another label…").first.focus()
    press(page, "ArrowDown Enter")
    expect(page.locator("[role=menu] :focus")).to_be_attached()
    press(page, "y ArrowDown ArrowDown Escape")
    expect(page.get_by_role("menu")).to_have_count(0)
    page.route("**/findings/*/", lambda route: route.abort(), times=1)
    button(page, "Keep Y").click()
    expect(page.get_by_role("alert").filter(has_text="cannot be reached")).to_be_in_viewport()
    page.wait_for_timeout(GLANCE_MS)
    press(page, "y")
    expect(page.get_by_role("status").filter(has_text="Kept in")).to_be_in_viewport()
    page.get_by_text("Kept (1)").click()
    button(page, "Stop keeping").dblclick()
    expect(page.get_by_text("Kept (0)")).to_be_visible()
    page.get_by_text("To check").click()
    expect(page.get_by_role("button", name="Make it Evaluation C")).to_be_in_viewport()
    assert installation.api.get(f"projects/{project}/relabellings/").json() == []
    page.wait_for_timeout(GLANCE_MS)
    press(page, "c")
    expect(page.get_by_role("status").filter(has_text="Changed in")).to_be_in_viewport()
    labels = installation.api.get(f"projects/{project}/dashboard/").json()["labels"]
    assert (labels["Evaluation"], labels.get("Supplement", 0)) == (9, 0)


def test_an_annotator_sees_precedents_and_asks_the_lead_at_the_node(
    page, installation, finished, enlist
):
    project = finished(map(station, range(3)))
    installation.api.post(f"projects/{project}/imports/", files=[("files", ("站.txt", PLAIN))])
    installation.latest_job(project, "predict", "succeeded")
    asker = enlist(project)
    button(asker, "Annotate").click()
    node(asker, "1–5").click()
    press(asker, "/")
    expect(pane(asker, "Precedents")).to_contain_text("茶农们说")
    assert serious_violations(asker) == []
    press(asker, ";")
    asker.get_by_label("Comment on:").fill("这里算<b>评价</b>吗？")
    asker.reload()
    node(asker, "1–5").click()
    if not pane(asker, "Comments").count():
        press(asker, ";")
    button(asker, "Send").dblclick()
    expect(button(asker, "Resolve")).to_have_count(1)

    log_in(page, installation, "inbox")
    page.get_by_role("link").filter(has_text="这里算<b>评价</b>吗？").first.click()
    expect(pane(page, "Comments")).to_contain_text("这里算<b>评价</b>吗？")
    pane(page, "Comments").get_by_label("Reply").fill("算。")
    page.keyboard.press("Control+Enter")
    expect(pane(page, "Comments").get_by_role("paragraph").filter(has_text="算。")).to_be_visible()
    assert serious_violations(page) == []
    button(page, "Resolve").dblclick()
    expect(pane(page, "Comments")).to_contain_text("Resolved by admin. Comments: 2")


def test_a_newcomer_practises_and_is_shown_where_the_tree_departs(installation, finished, enlist):
    project = finished(map(station, range(100, 104)), protect=True)
    installation.api.patch(f"projects/{project}/", json={"pass_percent": 1, "pass_items": 1})
    learner = enlist(project)
    button(learner, "Annotate").click()
    for ends in ((1, 2), (1, 3), (1, 4), (1, 5)):
        button(learner, f"Paragraph {ends[0]}").click()
        button(learner, f"Paragraph {ends[1]}").click(modifiers=["Shift"])
        press(learner, "g")
    relabel(learner, "1–5", "Contrast")
    learner.keyboard.press("Control+Enter")
    feedback = pane(learner, "Feedback")
    expect(feedback).to_contain_text("Where yours departs")
    expect(feedback).to_contain_text(re.compile(r"\d\d? of 100"))
    expect(feedback.get_by_text("You have passed")).to_be_in_viewport()
    assert serious_violations(learner) == []
    button(learner, "Show the gold answer").click()
    expect(learner.get_by_role("dialog")).to_contain_text("Evaluation")


def test_heads_are_searched_and_open_where_they_stand(page, installation, finished):
    project = finished([as_line(crime(0))], kind="judgments")
    log_in(page, installation, f"projects/{project}/search")
    expect(page.get_by_role("group", name="Hits by label")).to_be_visible()
    assert serious_violations(page) == []
    page.locator(".hit").filter(has_text="殴打辱骂").click()
    page.wait_for_timeout(1000)
    expect(page.get_by_role("dialog")).to_contain_text("现金300元")
    page.get_by_label("Why it is a good example").fill("两个动词并列。")
    button(page, "Make it a model example").dblclick()
    expect(page.get_by_text("It now shows in the guideline.")).to_be_visible()
    page.keyboard.press("Escape")
    go_to(page, "Set-up", "Guideline")
    expect(page.get_by_text("两个动词并列。")).to_have_count(1)


def test_a_draft_is_carried_over_a_colleagues_merging_which_is_then_undone(
    page, installation, finished
):
    project, api = finished(map(station, range(2)), protect=True), installation.api
    log_in(page, installation, f"projects/{project}/scheme")
    labels = page.get_by_role("group", name="Labels")
    labels.get_by_role("button", name="Background").click()
    page.get_by_label("Name, in Chinese", exact=True).fill("背景交代")
    moves = {"Background": "Setting", "Evaluation": "Supplement"}
    base = api.get(f"projects/{project}/scheme/").json()["digest"]
    edit = {"base": base, "moves": moves, "confirm": True}
    api.post(f"projects/{project}/scheme/changes/", json=edit)
    page.reload()
    expect(button(page, "Save…")).to_be_disabled()
    button(page, "Carry my edits over").dblclick()
    button(page, "Save…").click()
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(["Edited: Setting."])
    button(page, "Change it").click()

    button(page, "Undo this and later ones…").click()
    expect(page.get_by_role("dialog")).to_contain_text("Protected texts whose labels change: 2.")
    assert serious_violations(page) == []
    button(page, "Go back").dblclick()
    expect(labels).to_contain_text("Evaluation")
    assert len(api.get(f"projects/{project}/scheme/changes/").json()) == 3
    assert api.get(f"projects/{project}/dashboard/").json()["labels"]["Evaluation"] == 2
