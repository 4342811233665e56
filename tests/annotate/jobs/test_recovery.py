import uuid

import pytest
from django.utils import timezone

from annotate.jobs import recovery
from annotate.jobs.models import Job, Worker

pytestmark = pytest.mark.django_db


def long_ago():
    return timezone.now() - 2 * recovery.DEAD_AFTER


def test_a_lost_message_is_sent_again_once(project, item, django_capture_on_commit_callbacks):
    project.jobs.update(heartbeat_at=long_ago())
    with django_capture_on_commit_callbacks() as rings:
        recovery.sweep()
        recovery.sweep()
    assert len(rings) == 1


def test_a_dead_workers_job_is_queued_again_but_not_for_ever(project, item):
    def after_sweep(heartbeat):
        project.jobs.update(status=Job.Status.RUNNING, claim=uuid.uuid4(), heartbeat_at=heartbeat)
        recovery.sweep()
        return project.jobs.get().status

    assert after_sweep(timezone.now()) == "running"
    assert [after_sweep(long_ago()) for _ in range(3)] == ["queued", "queued", "failed"]
    assert "died 3 times" in project.jobs.get().error["en"]


def test_a_queued_job_says_when_no_worker_serves_it(project, item, annotator):
    def no_worker():
        return annotator.get(f"/api/projects/{project.pk}/jobs/").json()["results"][0]["no_worker"]

    Worker.objects.create(name="other", queues=["train"], heartbeat_at=timezone.now())
    Worker.objects.create(name="dead", queues=["predict"], heartbeat_at=long_ago())
    assert no_worker()
    Worker.objects.update(heartbeat_at=timezone.now())
    assert not no_worker()
