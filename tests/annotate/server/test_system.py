from datetime import timedelta

import pytest
from django.utils import timezone

from annotate.jobs.models import Job, Worker
from tests.support.api import post, save

pytestmark = pytest.mark.django_db


def test_a_superuser_sees_workers_queues_and_what_failed(project, item, admin, join):
    owner, now = join("owner", is_superuser=True), timezone.now()
    Worker.objects.create(name="a:1", queues=["train"], device="cuda", heartbeat_at=now)
    Worker.objects.create(name="b:1", queues=["predict"], heartbeat_at=now - timedelta(hours=1))
    running = project.jobs.create(kind="train", status=Job.Status.RUNNING, worker="a:1")
    failed = project.jobs.create(kind="import", status=Job.Status.FAILED, params={"files": [{}]})
    assert admin.get("/api/system/").status_code == 403

    shown = owner.get("/api/system/").json()
    busy, silent = shown["workers"]
    assert (busy["device"], busy["is_alive"], busy["job"]["id"]) == ("cuda", True, running.pk)
    assert (silent["is_alive"], silent["silent_seconds"] // 60) == (False, 60)
    queues = {q["name"]: (q["queued"], q["running"], q["workers"]) for q in shown["queues"]}
    assert queues == {"files": (0, 0, 0), "predict": (1, 0, 0), "train": (0, 1, 1)}
    assert [job["id"] for job in shown["failed"]] == [failed.pk]

    assert [post(owner, f"jobs/{failed.pk}/retry").status_code for _ in range(2)] == [202, 409]
    assert owner.get("/api/system/").json()["failed"] == []


def test_trying_again_starts_no_second_retraining(project, item, admin):
    save(admin, item, submit=True)
    failed = project.jobs.create(kind="train", status=Job.Status.FAILED)
    post(admin, f"projects/{project.pk}/trainings")
    assert "already retraining" in post(admin, f"jobs/{failed.pk}/retry").json()["detail"]
