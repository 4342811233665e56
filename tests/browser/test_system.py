import pytest
from playwright.sync_api import expect

from tests.support.pages import button, log_in, more, serious_violations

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
    page.get_by_role("menuitem", name="Workers and jobs").click()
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
