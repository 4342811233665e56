"""Real processes, which share one database."""

import json

import pytest

from tests.support.installation import wait_for
from tests.support.texts import LABELS, PLAIN

pytestmark = pytest.mark.server

DEMO_JUDGMENTS = 2


def test_a_large_import_outlives_a_killed_worker_a_restart_and_a_crash_while_saving_works(
    tmp_path, new_installation
):
    lines = (
        json.dumps({"document": f"文书{n // 25}", "text": f"张某第{n}次盗窃手机。"})
        for n in range(50_000)
    )
    settings = {
        "WENMAI_WORKER_TIMEOUT": "3600",  # whatever resumes here does so without the sweep
        # The starter models, without their encoder: no time goes on pre-annotation.
        "WENMAI_STARTER_PARSER": "",
        "WENMAI_STARTER_TAGGER": "",
        "WENMAI_ENCODER": str(tmp_path / "absent"),
    }
    with new_installation(tmp_path, **settings) as installation:
        installation.start()
        api = installation.api
        api.post("projects/1/imports/", files={"files": ("气象站.txt", PLAIN)})
        installation.latest_job(1, "import", "succeeded")
        [item] = api.get("projects/1/items/", params={"search": "气象站"}).json()["results"]
        job = api.post(
            "projects/2/imports/", files={"files": ("多.jsonl", "\n".join(lines))}
        ).json()
        stored = []  # how many of the import's items there were after each save

        wait_for(lambda: installation.latest_job(2, "import", "running")["done"])
        installation.worker("files").kill()
        wait_for(lambda: installation.log.count("Started: import, of project 2") == 2)
        assert installation.stop() == []
        installation.start()
        wait_for(lambda: "Started: import, of project 2" in installation.log)
        installation.kill()
        installation.start()
        api = installation.api

        def save_and_look():
            body = {"base": len(stored), "request_id": str(len(stored)), "labels": LABELS}
            assert api.post(f"items/{item['id']}/revisions/", json=body).status_code == 201
            stored.append(api.get("projects/2/items/").json()["count"] - DEMO_JUDGMENTS)
            now = api.get(f"jobs/{job['id']}/").json()
            return now["finished_at"] and now

        counts = wait_for(save_and_look, seconds=600)["report"]["counts"]
        assert (counts["imported"], counts.get("duplicate")) == (2000, None)
        # Saves that waited for the import would find it only as it was before them, or whole.
        assert {count for count in stored if stored[0] < count < 2000}, stored
