import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.models import tree_lines
from tests.support.pages import button, go_to, log_in, serious_violations

pytestmark = pytest.mark.server


def test_a_better_version_a_worse_one_and_an_uploaded_one(page, installation):
    api = installation.api
    project = api.post("projects/", json={"name": "虚构简报"}).json()["id"]

    def add(lines):
        files = {"files": ("树.jsonl", lines)}
        job = api.post(f"projects/{project}/imports/", files=files, data={"gold": 1}).json()
        assert installation.latest_job(project, "import", "succeeded")["id"] == job["id"]

    add(f"{tree_lines(range(20), split='dev')}\n{tree_lines(range(20, 32), split='train')}")
    log_in(page, installation, f"projects/{project}")
    go_to(page, "Set-up", "Pre-annotation")
    page.get_by_label("Activate a better version by itself").check()
    button(page, "Save").click()
    expect(page.get_by_role("region", name="Automatic retraining")).to_contain_text("Saved")
    go_to(page, "Models")
    form = page.get_by_role("region", name="Is retraining worth it?")
    expect(form).to_contain_text("judged on 20 documents of the dev part")
    page.get_by_text("Settings for this run").click()
    page.get_by_label("Seed").fill("7")
    button(page, "Retrain").dblclick()

    starter, better, worse, uploaded = (
        page.get_by_role("listitem", name=f"Version {number}") for number in (1, 2, 3, 4)
    )
    for words in ("version 1 on 12 trees", "Seed 7", "Better than version 1", "Active"):
        expect(better).to_contain_text(words)
    expect(form.get_by_role("alert")).to_have_count(0)
    assert api.get(f"projects/{project}/jobs/", params={"kind": "train"}).json()["count"] == 1
    run = page.get_by_role("region", name="Retraining", exact=True)
    expect(run).to_contain_text("Made version 2")
    expect(run).to_contain_text("Seed 7")
    expect(form).to_contain_text("No text has been finished since the last run")
    comparison = page.get_by_role("region", name="Version 2 is active")
    expect(comparison).to_contain_text("Scored on 20 documents of the dev part")
    scores = api.get(f"projects/{project}/models/").json()[0]["comparison"]
    span = scores["measures"][0]
    cells = comparison.get_by_role("row", name="Span").get_by_role("cell").all_inner_texts()
    shown = [float(cell) for cell in cells[:2]]
    assert shown == pytest.approx([span["active"], span["candidate"]], abs=0.06)
    comparison.get_by_text("What changed most").click()
    expect(comparison.get_by_role("link", name=scores["examples"][0]["title"])).to_be_visible()
    assert serious_violations(page) == []

    # A cancelled run stays listed. Its second try learns from these too, whose roots are wrong.
    cancelled = api.post(f"projects/{project}/trainings/").json()["id"]
    api.post(f"jobs/{cancelled}/cancel/")
    add(tree_lines(range(40, 76), "Evaluation"))
    button(page, "Try again").click()
    for words in ("on 48 trees", "Worse than version 2", "Activate"):
        expect(worse).to_contain_text(words)
    expect(better).to_contain_text("Active")
    expect(run.last).to_contain_text("Cancel")

    button(worse, "More").click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Download").click()
    assert "config.json" in zipfile.ZipFile(download.value.path()).namelist()
    page.once("dialog", lambda dialog: dialog.accept())
    button(worse, "More").click()
    page.get_by_role("menuitem", name="Delete").click()
    expect(worse).to_contain_text("Deleted")
    page.locator("input[type=file][accept='.zip']").set_input_files(download.value.path())
    expect(uploaded).to_contain_text("Uploaded")
    button(page, "Roll back").click()
    expect(starter).to_contain_text("Active")
