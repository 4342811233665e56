import json
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, log_in, serious_violations
from tests.support.texts import as_record, two_subjects

pytestmark = pytest.mark.server


def test_retrain_compare_download_and_roll_back(page, installation):
    api = installation.api
    project = api.post("projects/", json={"name": "虚构简报"}).json()["id"]
    lines = "\n".join(json.dumps(as_record(two_subjects(seed))) for seed in range(100))
    api.post(f"projects/{project}/imports/", files={"files": ("树.jsonl", lines)}, data={"gold": 1})
    installation.latest_job(project, "import", "succeeded")

    log_in(page, installation, f"projects/{project}")
    page.get_by_role("tab", name="Models").click()
    page.get_by_label("Activate a better version by itself").check()
    button(page, "Save").click()
    expect(page.get_by_role("region", name="Automatic retraining")).to_contain_text("Saved")
    page.get_by_label("Seed").fill("7")
    button(page, "Retrain").click()
    expect(page.get_by_role("region", name="Retraining", exact=True)).to_contain_text("Held out: ")

    starter, new = (page.get_by_role("row", name=f"Version {n}").first for n in ("1 The", "2"))
    for words in ("retrained on 80 trees", "Seed 7", "Better than version 1", "Active"):
        expect(new).to_contain_text(words)
    comparison = page.get_by_role("region", name="Version 2 beside version 1")
    expect(comparison).to_be_visible()
    scores = api.get(f"projects/{project}/models/").json()[0]["comparison"]
    span = scores["measures"][0]
    cells = comparison.get_by_role("row", name="Span").get_by_role("cell").all_inner_texts()
    shown = [float(cell) for cell in cells[:2]]
    assert shown == pytest.approx([span["active"], span["candidate"]], abs=0.06)
    expect(comparison).to_contain_text("Scored on 20 held-out documents")
    expect(comparison.get_by_role("link", name=scores["examples"][0]["title"])).to_be_visible()
    assert serious_violations(page) == []

    with page.expect_download() as download:
        new.get_by_role("link", name="Download").click()
    assert "config.json" in zipfile.ZipFile(download.value.path()).namelist()
    button(page, "Roll back").click()
    expect(starter).to_contain_text("Active")
