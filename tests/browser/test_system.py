import pytest
from playwright.sync_api import expect

from tests.support.pages import button, join, log_in, more, serious_violations
from tests.support.texts import LABELS, PLAIN, TITLE

pytestmark = pytest.mark.server

MARKUP = "<img src=x onerror=alert(1)>"


def test_an_operator_sees_the_workers_and_tries_a_failed_job_again(page, installation):
    api = installation.api
    project = api.post("projects/", json={"name": MARKUP}).json()["id"]
    # One paragraph makes a tree with no node, from which nothing can be learned.
    files = {"files": (f"{MARKUP}.jsonl", '{"paragraphs": ["一段。"], "nodes": []}')}
    api.post(f"projects/{project}/imports/", files=files, data={"gold": True})
    installation.latest_job(project, "import", "succeeded")
    first = api.post(f"projects/{project}/trainings/").json()["id"]

    log_in(page, installation)
    button(page, "admin").click()
    page.get_by_role("menuitem", name="Server and accounts").click()
    workers = page.get_by_role("region", name="Workers", exact=True)
    expect(workers.get_by_role("row", name="Pre-annotation cpu")).to_contain_text("s ago")
    expect(workers.get_by_role("row", name="Scheduler")).to_be_visible()
    failed = page.get_by_role("region", name="Failed jobs")
    row = failed.get_by_role("row", name=f"Job {first}: Retraining")
    expect(row).to_contain_text(MARKUP)
    assert serious_violations(page) == []
    button(row, "Try again").click()
    expect(row).to_have_count(0)

    failed.get_by_role("link", name=MARKUP).click()
    page.get_by_role("link", name="一段").click()
    more(page, "File and metadata")
    expect(page.get_by_text(f"{MARKUP}.jsonl:1")).to_be_visible()


def test_a_statement_outlasts_its_closed_account(new_page, installation):
    api, admin, person = installation.api, new_page(), new_page()
    project = api.post("projects/", json={"name": "工作量"}).json()["id"]
    api.post(f"projects/{project}/imports/", files={"files": ("气象站.txt", PLAIN)})
    installation.latest_job(project, "import", "succeeded")
    secret = api.post(f"projects/{project}/invitations/", json={"role": "annotator"}).json()[
        "secret"
    ]
    join(person, f"{installation.url}join/{secret}", "离职者")
    item = api.get(f"projects/{project}/items/").json()["results"][0]["id"]
    token = next(one["value"] for one in person.context.cookies() if one["name"] == "wenmai_csrf")
    person.request.post(
        f"{installation.url}api/items/{item}/revisions/",
        data={"base": 0, "request_id": "1", "labels": LABELS, "submit": True, "seconds": 3909},
        headers={"X-CSRFToken": token},
    )
    totals = "离职者 1 5 0 1:05:09 0"
    person.goto(f"{installation.url}account")
    expect(person.get_by_role("row", name=totals)).to_be_visible()
    assert serious_violations(person) == []

    log_in(admin, installation, "system")
    admin.on("dialog", lambda dialog: dialog.accept())
    button(admin.get_by_role("row", name="离职者"), "Close account").click()
    expect(admin.get_by_text("The account of 离职者 is closed.")).to_be_visible()
    person.reload()
    expect(button(person, "Log in")).to_be_visible()

    admin.goto(f"{installation.url}projects/{project}/team")
    button(admin.get_by_role("row", name=totals), "离职者").click()
    expect(admin.get_by_role("row", name=TITLE)).to_contain_text("1:05:09")
    with admin.expect_download() as download:
        admin.get_by_role("link", name="Download CSV").click()
    assert '"3909"' in download.value.path().read_text(encoding="utf-8-sig")
    button(admin, "Last month").click()
    expect(admin.get_by_text("No work between these dates.")).to_be_visible()


def test_a_page_runs_no_script_that_is_put_into_it(browser, installation):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(installation.url)
        blocked = page.evaluate(
            """() => new Promise((done) => {
              addEventListener("securitypolicyviolation", (event) => done(event.violatedDirective));
              window.ran = () => done("ran");
              document.body.insertAdjacentHTML("beforeend", '<img src="data:," onerror="ran()">');
            })"""
        )
    assert blocked == "script-src-attr"
