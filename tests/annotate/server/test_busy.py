"""Real processes, which share one database."""

import json

import pytest

from tests.support.installation import Installation, wait_for
from tests.support.texts import LABELS, PLAIN

pytestmark = pytest.mark.server


def test_a_large_import_outlives_a_killed_worker_and_a_restart_while_saving_works(tmp_path):
    lines = (
        json.dumps({"document": f"文书{n // 25}", "text": f"张某第{n}次盗窃手机。"})
        for n in range(50_000)
    )
    with Installation(tmp_path, WENMAI_ENCODER=str(tmp_path / "absent")) as installation:
        installation.start()
        api = installation.api
        api.post("projects/1/imports/", files={"files": ("气象站.txt", PLAIN)})
        installation.latest_job(1, "import", "succeeded")
        [item] = api.get("projects/1/items/", params={"search": "气象站"}).json()["results"]
        job = api.post(
            "projects/2/imports/", files={"files": ("多.jsonl", "\n".join(lines))}
        ).json()
        during = []

        wait_for(lambda: installation.latest_job(2, "import", "running")["done"])
        installation.worker("files").kill()
        wait_for(lambda: installation.log.count("Started: import, of project 2") == 2)
        assert installation.stop() == []
        installation.start()
        api = installation.api

        def save_and_look():
            body = {"base": len(during), "request_id": str(len(during)), "labels": LABELS}
            assert api.post(f"items/{item['id']}/revisions/", json=body).status_code == 201
            now = api.get(f"jobs/{job['id']}/").json()
            during.append(now["status"])
            return now["finished_at"] and now

        assert wait_for(save_and_look)["report"]["counts"] == {"imported": 2000}
        assert "running" in during
