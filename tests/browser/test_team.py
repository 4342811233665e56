"""Several people, each in a browser of their own."""

import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.files import read
from tests.support.judgments import as_line, marked
from tests.support.pages import (
    PASSWORD,
    button,
    confirm_summary,
    expect_status,
    go_to,
    join,
    log_in,
    more,
    node,
    press,
    relabel,
    serious_violations,
)
from tests.support.texts import LABELS, PARAGRAPHS, PLAIN, RIVAL, TITLE

pytestmark = pytest.mark.server

OVERFLOWS = "document.documentElement.scrollWidth > innerWidth"
GUIDELINE = (
    "# 规范\n\n**评价**须有说话人。<script>alert(1)</script>\n\n![图](http://127.0.0.2/a.png)"
)


def comment(page, action, text):
    more(page, action) if action == "Flag" else button(page, action).click()
    page.get_by_role("textbox", name="Comment").fill(text)
    page.get_by_role("dialog").get_by_role("button", name=action).click()


def submit(page, item, labels):
    """Through the API, as the person at this page."""
    api = re.match(r"http://[^/]+/", page.url).group() + "api/"
    token = page.request.get(api + "session/").json()["csrf_token"]
    body = {"base": 0, "request_id": "1", "labels": labels, "submit": True}
    url, headers = f"{api}items/{item}/revisions/", {"X-CSRFToken": token}
    assert page.request.post(url, data=body, headers=headers).ok


def test_from_an_empty_project_to_a_release_of_the_adjudicated_tree(installation, new_page):
    log_in(admin := new_page(), installation)
    button(admin, "New project").click()
    admin.get_by_label("Name").fill("虚构树库")
    button(admin, "Create").click()
    admin.get_by_label("Upload files").set_input_files(
        {"name": "气象站.txt", "mimeType": "text/plain", "buffer": PLAIN.encode()}
    )
    button(admin, "Import").click()
    go_to(admin, "Set-up", "Guideline")
    admin.get_by_label("The guideline, in Markdown").fill(GUIDELINE)
    button(admin, "Save").click()
    expect_status(admin, "Saved")
    go_to(admin, "Queue and tutor")
    admin.get_by_label("Annotated by several people").fill("100")
    button(admin, "Save").click()
    expect_status(admin, "Saved")
    go_to(admin, "Team")
    people, link = [], ""
    for name, role in (("甲", "Annotator"), ("乙", "Annotator"), ("丙", "Reviewer")):
        admin.get_by_label("Invite as").select_option(label=role)
        button(admin, "Make a link").click()
        expect(admin.get_by_label("Invitation link")).not_to_have_value(link)
        link = admin.get_by_label("Invitation link").input_value()
        people.append(join(new_page(), link, name))
    first, second, reviewer = people
    assert serious_violations(admin) == []
    go_to(admin, "Articles")
    expect(admin.get_by_role("row", name=TITLE)).to_contain_text("Version 1")
    assert serious_violations(admin) == []

    # Each gets the article from the queue. They differ on the root and on paragraphs 3–4.
    for page, root, pair in ((first, "Contrast", "Progression"), (second, "Summary", "Evaluation")):
        button(page, "Annotate").click()
        expect_status(page, "Not started")
        button(page, "Guideline").click()
        guideline = page.get_by_role("region", name="Guideline")
        expect(guideline.locator("strong")).to_have_text("评价")
        expect(guideline).to_contain_text("<script>alert(1)</script>")
        for ends in ((1, 4), (3, 4), (1, 2)):
            button(page, f"Paragraph {ends[0]}").click()
            button(page, f"Paragraph {ends[1]}").click(modifiers=["Shift"])
            press(page, "g")
        for span, relation in (("1–5", root), ("3–4", pair)):
            relabel(page, span, relation)
        press(page, "a Enter")
        expect(page.get_by_text("Nothing is left for you")).to_be_visible()

    # The reviewer sends one answer back, and gets it again with another relation.
    reviewer.reload()
    button(reviewer, "Review 1 disputed").click()
    button(reviewer, "Send back").click()
    reviewer.get_by_role("checkbox", name="甲").uncheck()
    reviewer.get_by_role("textbox", name="Comment").fill("第四段不是评价。")
    reviewer.get_by_role("dialog").get_by_role("button", name="Send back").click()
    expect(reviewer.get_by_role("row", name=TITLE)).to_contain_text("In progress")
    button(second, "Annotate").click()
    expect(second.get_by_text("Sent back by 丙 to 乙: 第四段不是评价。")).to_be_visible()
    relabel(second, "3–4", "Background")
    second.keyboard.press("Control+Enter")
    confirm_summary(second)
    expect_status(second, "Submitted")

    # They take the first's root and the second's pair, and change a third node themselves.
    reviewer.reload()
    button(reviewer, "Review 1 disputed").click()
    expect(reviewer.locator(".difference h2")).to_have_text(["Paragraphs 1–5", "Paragraphs 3–4"])
    expect(reviewer.locator(".label[data-tone]")).to_have_count(4)
    assert serious_violations(reviewer) == []
    for key in "12":
        expect(button(reviewer, "Approve")).to_be_disabled()
        reviewer.keyboard.press(key)
    button(reviewer, "Tree").click()
    relabel(reviewer, "1–2", "Cause-Result")
    button(reviewer, "Approve").click()
    confirm_summary(reviewer)
    expect_status(reviewer, "Approved")
    press(second, "f")
    expect(second.get_by_text("A reviewer has approved this version")).to_be_visible()

    go_to(admin, "Quality")
    agreement = admin.get_by_role("region", name="Agreement", exact=True)
    expect(agreement.get_by_role("row", name="甲 – 乙")).to_contain_text(
        re.compile(r"100\.0.*50\.0")
    )
    assert serious_violations(admin) == []
    go_to(admin, "Articles", "Progress")
    expect(admin.get_by_role("region", name="Predictions accepted")).to_contain_text("0% (0 / 2)")
    figures = admin.url.replace("/projects/", "/api/projects/").replace("progress", "dashboard/")
    work = installation.api.get(figures).json()
    assert all(person["mean_seconds"] > 0 for person in work["people"])
    go_to(admin, "Publishing")
    admin.get_by_label("Name").fill("第一版")
    button(admin, "Make release").click()
    with admin.expect_download() as download:
        admin.get_by_role("region", name="第一版").get_by_role("link").click()
    [article] = read("release.zip", download.value.path().read_bytes())
    relations = {one.span: one.relation for one in article.labels.nodes}
    assert [relations[span] for span in ((1, 5), (3, 4), (1, 2))] == [
        "Contrast",
        "Background",
        "Cause-Result",
    ]
    manifest = json.loads(zipfile.ZipFile(download.value.path()).read("manifest.json"))
    [entry] = manifest["items"]
    assert (entry["settled_by"], entry["pre_annotated_by"]) == ("review", [1])


def test_heads_are_adjudicated_unit_by_unit(page, installation, enlist):
    api = installation.api
    project = api.post("projects/", json={"name": "虚构裁定", "kind": "judgments"}).json()["id"]
    api.patch(f"projects/{project}/", json={"double_percent": 100})
    answers = [
        marked("𠮷某[持刀]抢劫，|[劫得]手机，|后[逃离]现场。"),
        marked("𠮷某持刀[抢劫]，|[劫得]手机，|后[逃离现场]。"),
    ]
    api.post(
        f"projects/{project}/imports/",
        files={"files": ("a.jsonl", json.dumps(as_line(answers[0])))},
    )
    installation.latest_job(project, "import", "succeeded")
    [row] = api.get(f"projects/{project}/items/").json()["results"]
    for answer in answers:
        submit(enlist(project), row["id"], {"sentences": [{"units": as_line(answer)["units"]}]})
    log_in(page, installation, f"items/{row['id']}")  # which leads a reviewer to its review
    expect(page.locator(".rivals mark")).to_have_text(["持刀", "抢劫", "逃离", "逃离现场"])
    assert serious_violations(page) == []
    press(page, "2 a")
    expect(page.get_by_text("Differences to decide: 1")).to_be_visible()
    press(page, "1 a")
    expect(page.get_by_text("Every text is finished.")).to_be_visible()
    [sentence] = api.get(f"items/{row['id']}/").json()["labels"]["sentences"]
    assert [unit["head"] for unit in sentence["units"]] == [[4, 6], [7, 9], [13, 15]]


def test_a_version_is_restored_and_items_are_flagged_skipped_and_assigned(
    page, installation, add_articles, enlist
):
    api = installation.api
    item, _ = add_articles({"气象站.txt": PLAIN, "渔港.txt": "渔港\n开渔了。\n船多。"})
    for base, labels in enumerate([LABELS, RIVAL]):
        body = {"base": base, "request_id": str(base), "labels": labels}
        api.post(f"items/{item}/revisions/", json=body)
    log_in(page, installation, f"items/{item}")
    more(page, "History")
    history = page.get_by_role("dialog")
    history.get_by_role("button", name="Draft · admin").last.click()
    expect(history.get_by_text("Evaluation")).to_be_visible()
    button(page, "Restore this version").click()
    expect(node(page, "1–5")).to_have_text("Evaluation")
    comment(page, "Flag", "<b>分段有误</b>")
    expect(page.get_by_text("Flagged by admin: <b>分段有误</b>")).to_be_visible()
    button(page, "Skip").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("渔港")
    work = api.get(f"items/{item}/").json()
    assert (work["revision"], work["labels"]) == (3, LABELS)

    other = enlist(work["project"])
    other.get_by_role("link", name="渔港").click()
    expect(other.get_by_text("Someone else has this one")).to_be_visible()
    page.get_by_role("link", name="Back to the project").click()
    button(page, "Filter").click()
    page.get_by_label("Mark").select_option("flagged")
    expect(page.get_by_role("link", name="渔港")).to_have_count(0)
    page.get_by_label("Select this page").check()
    button(page, "Assign to").click()
    page.get_by_role("menuitem", name="标注").click()
    expect(page.get_by_role("row", name=TITLE)).to_contain_text("标注")
    button(page, "Clear flags").click()
    expect(page.get_by_text("Nothing matches.")).to_be_visible()
    button(other, "Next").click()
    expect(other.get_by_role("heading", level=1)).to_have_text(TITLE)


def test_a_password_is_reset_and_changed_and_a_token_made(page, installation, enlist):
    other = enlist(1)
    log_in(page, installation, "projects/1/team")
    button(page, "Reset password").click()
    other.goto(page.get_by_label("Reset link for").input_value())
    other.get_by_label("New password").fill(PASSWORD + "2")
    button(other, "Set password").click()
    other.wait_for_url(installation.url)
    other.goto(installation.url + "account")
    other.get_by_label("Current password").fill(PASSWORD + "2")
    other.get_by_label("New password").fill(PASSWORD + "3")
    button(other, "Set password").click()
    expect_status(other, "Saved")
    other.get_by_label("What it is for").fill("脚本")
    button(other, "Create").click()
    headers = {"Authorization": f"Bearer {other.get_by_label('Your new token').input_value()}"}
    script = page.context.browser.new_context(extra_http_headers=headers).request
    assert script.get(installation.url + "api/projects/1/").json()["role"] == "annotator"
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Remove").click()
    expect(page.get_by_text("Nobody has joined yet.")).to_be_visible()
    assert script.get(installation.url + "api/projects/1/").status == 404


def test_five_answers_two_reviewers_a_proposal_and_the_figures_on_a_phone(
    page, installation, enlist
):
    api = installation.api
    project = api.post("projects/", json={"name": "虚构五人"}).json()["id"]
    api.patch(f"projects/{project}/", json={"double_percent": 100, "overlap": 5})
    records = [
        {"title": title, "paragraphs": PARAGRAPHS, "栏目": column}
        for title, column in (("气象站", "科技"), ("气象站续", "民生"))
    ]
    lines = "\n".join(map(json.dumps, records))
    api.post(f"projects/{project}/imports/", files={"files": ("a.jsonl", lines)})
    installation.latest_job(project, "import", "succeeded")
    item = api.get(f"projects/{project}/items/").json()["results"][0]["id"]
    people = [enlist(project) for _ in range(5)]
    for person, labels in zip(people, [LABELS, RIVAL, LABELS, RIVAL, LABELS], strict=True):
        submit(person, item, labels)
    annotator, other = people[:2]
    members = api.get(f"projects/{project}/members/").json()
    name = other.get_by_role("button", name="标注").inner_text()
    [member] = [one for one in members if one["username"] == name]
    api.put(f"members/{member['id']}/", json={"role": "reviewer"})

    # Two reviewers open it. The second to decide is told of the first's approval.
    log_in(page, installation, f"items/{item}/review")
    other.goto(page.url)
    expect(page.locator(".difference").first.get_by_role("button")).to_have_count(2)
    button(other, "Send back").click()
    page.get_by_role("group", name="Take all from").get_by_role("button").first.click()
    button(page, "Approve").click()
    confirm_summary(page)
    expect_status(page, "Approved")
    other.get_by_role("textbox", name="Comment").fill("请再看第四段。")
    other.get_by_role("dialog").get_by_role("button", name="Send back").click()
    expect(other.get_by_role("dialog")).to_contain_text("admin has approved this meanwhile")
    expect(button(other, "Reload the page")).to_be_visible()

    # Once it is protected, a change is a proposal, and the reviewer finds it in their queue.
    api.post(f"projects/{project}/bulk/", json={"action": "protect", "filter": {}})
    annotator.goto(f"{installation.url}items/{item}")
    relabel(annotator, "1–5", "Contrast")
    button(annotator, "Propose").click()
    expect_status(annotator, "Proposed")
    other.goto(f"{installation.url}projects/{project}")
    button(other, "Review 1 waiting").click()
    expect(other.locator(".difference").first).to_contain_text("Protected labels")
    expect(button(other, "Approve")).to_be_disabled()
    other.get_by_role("group", name="Take all from").get_by_role("button").last.click()
    button(other, "Approve").click()
    confirm_summary(other)
    expect_status(other, "Approved")
    assert api.get(f"items/{item}/").json()["labels"]["nodes"][0]["relation"] == "Contrast"

    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{installation.url}projects/{project}/agreement")
    page.get_by_label("Break down by").select_option("栏目")
    expect(page.get_by_role("row", name="Everyone")).to_contain_text("70.0")
    assert not page.evaluate(OVERFLOWS)
    button(page, "民生").click()
    expect(page.get_by_text("None of these texts has two independent answers")).to_be_visible()
    expect(page.get_by_role("region", name="Agreement between annotators")).to_have_count(0)
    assert serious_violations(page) == []
    go_to(page, "Set-up", "Queue and tutor")
    expect(page.get_by_label("People on each of those")).to_have_value("5")
    assert not page.evaluate(OVERFLOWS)
