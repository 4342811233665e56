"""Through each fault someone keeps saving. Every acknowledged save must be there afterwards."""

import json
import os
import shutil
import subprocess
from collections import Counter
from contextlib import contextmanager, suppress

import pytest

from tests.support.installation import wait_for
from tests.support.lab import OURS, Lab
from tests.support.saving import Saver
from tests.support.texts import PARAGRAPHS, PLAIN, as_record, two_subjects
from tests.support.trapped import KILLS, RAISES

pytestmark = pytest.mark.server

DEMO = 1


@pytest.fixture(scope="module")
def lab(tmp_path_factory, shared):
    with Lab(tmp_path_factory.mktemp("lab"), **shared) as lab:
        lab.start_all()
        yield lab


@pytest.fixture(autouse=True)
def saver(lab, request):
    title = request.node.name[-40:]
    article = json.dumps({"title": title, "paragraphs": PARAGRAPHS})
    lab.api.post(f"projects/{DEMO}/imports/", files={"files": ("a.jsonl", article)})
    wait_until_idle(lab)
    [item] = lab.api.get(f"projects/{DEMO}/items/", params={"search": title}).json()["results"]
    with Saver(lab.api, item["id"]) as saver:
        yield saver
    print(*map(lab.log, OURS))
    assert saver.stored(lab.api) == saver.acknowledged


@pytest.fixture
def project(lab, request):
    return lab.api.post("projects/", json={"name": request.node.name}).json()["id"]


def wait_until_idle(lab):
    def is_idle():
        queues = lab.api.get("system/").json()["queues"]
        return not any(queue["queued"] or queue["running"] for queue in queues)

    wait_for(is_idle)


def upload(lab, project, count, *, gold=False, titles=()):
    records = [as_record(two_subjects(seed)) for seed in range(count)]
    for record, title in zip(records[1:], titles, strict=False):
        record["title"] = title
    files = {"files": ("a.jsonl", "\n".join(map(json.dumps, records)))}
    answer = lab.api.post(f"projects/{project}/imports/", files=files, data={"gold": gold})
    assert answer.status_code == 202
    return answer.json()["id"]


def outcome(lab, project):
    """Once all is quiet: each job's end, oldest first, and how many items have each status."""
    wait_until_idle(lab)
    jobs = lab.api.get(f"projects/{project}/jobs/").json()["results"][::-1]
    items = lab.api.get(f"projects/{project}/items/", params={"page_size": 1000}).json()["results"]
    return [(job["kind"], job["status"]) for job in jobs], Counter(i["status"] for i in items)


IMPORTED, PREDICTED, TRAINED = ((kind, "succeeded") for kind in ("import", "predict", "train"))


def test_a_worker_killed_during_import(lab, project):
    with lab.trap("import") as reached:
        job = upload(lab, project, 12, gold=True)
        reached()
        lab.restart("files")
    assert outcome(lab, project) == ([IMPORTED], {"finished": 12})
    assert lab.api.get(f"jobs/{job}/").json()["report"] == {"counts": {"imported": 12}, "notes": []}


def test_a_worker_killed_during_prediction(lab, project):
    with lab.trap("predict") as reached:
        upload(lab, project, 110)
        reached()
        assert 0 < lab.api.get(f"projects/{project}/").json()["counts"]["predicted"] < 110
        lab.restart("predict")
    assert outcome(lab, project) == ([IMPORTED, PREDICTED], {"predicted": 110})


def test_a_worker_killed_during_training(lab, project):
    upload(lab, project, 12, gold=True)
    wait_until_idle(lab)
    with lab.trap("train") as reached:
        lab.api.post(f"projects/{project}/trainings/")
        reached()
        assert len(lab.api.get(f"projects/{project}/models/").json()) == 1
        lab.restart("train")
    assert outcome(lab, project)[0] == [IMPORTED, TRAINED]
    assert len(lab.api.get(f"projects/{project}/models/").json()) == 2


def test_redis_down_at_enqueue(lab, project, redis, saver):
    redis.crash()
    job = upload(lab, project, 3)
    saver.wait_for_more()
    assert lab.api.get(f"jobs/{job}/").json()["status"] == "queued"
    redis.start()
    assert outcome(lab, project) == ([IMPORTED, PREDICTED], {"predicted": 3})
    assert saver.unanswered == 0


def test_redis_restarted_empty(lab, project, redis):
    lab.kill("files")
    upload(lab, project, 3)
    assert redis.client.llen("files")
    redis.crash()
    redis.start()
    lab.start("files")
    assert outcome(lab, project) == ([IMPORTED, PREDICTED], {"predicted": 3})


def test_a_task_delivered_twice(lab, project, redis):
    lab.kill("files")
    job = upload(lab, project, 3)
    message = redis.client.lindex("files", 0)
    for queue in ("files", "train"):  # a second time to its own worker, and at once to another
        redis.client.lpush(queue, message)
    lab.start("files")
    wait_for(lambda: not redis.client.exists("files", "train"))
    assert outcome(lab, project) == ([IMPORTED, PREDICTED], {"predicted": 3})
    assert "".join(map(lab.log, OURS)).count(f"job={job} annotate.jobs.runner: Started") == 1


def test_postgresql_restarted(lab, project, postgres, saver):
    with lab.trap("import") as reached:
        job = upload(lab, project, 12)
        reached()
        postgres.crash()
    try:
        wait_for(lambda: saver.unanswered and "Interrupted" in lab.log("files"))
        assert lab.api.get(f"{lab.url}healthz").status_code == 503
    finally:
        postgres.start()
    saver.wait_for_more()
    assert outcome(lab, project) == ([IMPORTED, PREDICTED], {"predicted": 12})
    counts = lab.api.get(f"jobs/{job}/").json()["report"]["counts"]
    assert counts == {"imported": 12, "unused_labels": 12}
    assert not any(map(lab.has_ended, OURS))


def test_the_web_process_killed_during_saves(lab, saver):
    lab.kill("web")
    wait_for(lambda: saver.unanswered)
    lab.start("web")
    saver.wait_for_more()
    assert len(saver.acknowledged) > 1


def test_items_that_crash_the_model(lab, project):
    upload(lab, project, 6, titles=[KILLS, RAISES])
    for _ in range(2):
        wait_for(lambda: lab.has_ended("predict"))
        lab.restart("predict")
    assert outcome(lab, project) == ([IMPORTED, PREDICTED], {"predicted": 4, "new": 2})
    killed, raised = lab.latest_job(project, "predict", "succeeded")["report"]["notes"]
    assert (killed["source"], raised["source"]) == ("a.jsonl:2", "a.jsonl:3")
    assert "died twice" in killed["message"]["en"]

    lab.api.post(f"projects/{project}/imports/", files={"files": ("b.txt", PLAIN)})
    assert outcome(lab, project)[1] == {"predicted": 5, "new": 2}
    assert not lab.has_ended("predict")

    # The error quoted a paragraph. The logs name the job and the type, and hold no Chinese at all.
    assert "KeyError" in lab.log("predict")
    assert " ERROR job=" in lab.log("predict")
    assert "".join(map(lab.log, OURS)).isascii()


@contextmanager
def nearly_full(folder, spare):
    """Meanwhile the folder is a copy of itself, on a disk with room for one small file."""
    folder.mkdir(exist_ok=True)
    shutil.copytree(folder, spare)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder], check=True)
    try:
        shutil.copytree(spare, folder, dirs_exist_ok=True)
        with suppress(OSError):
            (folder / "ballast").write_bytes(bytes(2**24))
        os.truncate(folder / "ballast", (folder / "ballast").stat().st_size - 4096)
        yield
    finally:
        subprocess.run(["umount", folder], check=True)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can mount a small disk")
@pytest.mark.parametrize(
    ("route", "kind", "listed"),
    [("trainings", "train", "models"), ("exports", "export", "releases")],
)
def test_no_space_left(lab, project, tmp_path, route, kind, listed):
    upload(lab, project, 12, gold=True)
    wait_until_idle(lab)
    folder, before = lab.folder / "storage" / listed, lab.api.get(f"projects/{project}/{listed}/")
    with nearly_full(folder, tmp_path / "spare"):
        files = set(filter(os.path.isfile, folder.rglob("*")))
        body = {"format": "mcdtb"} if kind == "export" else {"seed": 7}
        lab.api.post(f"projects/{project}/{route}/", json=body)
        job = lab.latest_job(project, kind, "failed")
        assert "no space left" in job["error"]["en"]
        assert set(filter(os.path.isfile, folder.rglob("*"))) == files
    assert lab.api.get(f"projects/{project}/{listed}/").json() == before.json()

    lab.api.post(f"jobs/{job['id']}/retry/")
    assert outcome(lab, project)[0] == [IMPORTED, (kind, "failed"), (kind, "succeeded")]
    assert len(lab.api.get(f"projects/{project}/{listed}/").json()) == len(before.json()) + 1
