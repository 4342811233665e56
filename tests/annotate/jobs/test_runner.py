import pytest

from annotate.corpus.models import Prediction
from annotate.jobs import runner, services
from annotate.jobs.models import Job
from tests.support.api import finish, run_jobs, save, upload
from tests.support.texts import PLAIN

pytestmark = pytest.mark.django_db


def test_a_second_delivery_does_nothing(project, item):
    job = project.jobs.get()
    runner.run_job(job.pk, worker="first")
    runner.run_job(job.pk, worker="second")
    job.refresh_from_db()
    assert (job.status, job.worker, job.done, job.total) == ("succeeded", "first", 1, 1)


def test_a_cancelled_job_does_not_run_until_it_is_retried(project, item, admin):
    job = project.jobs.get()
    assert admin.post(f"/api/jobs/{job.pk}/retry/").status_code == 409
    assert admin.post(f"/api/jobs/{job.pk}/cancel/").json()["status"] == "cancelled"
    runner.run_job(job.pk, worker="test")
    assert not Prediction.objects.exists()
    assert finish(admin, admin.post(f"/api/jobs/{job.pk}/retry/"))["status"] == "succeeded"
    assert Prediction.objects.count() == 1


def test_a_running_job_stops_at_its_next_report_after_a_cancel(project, item):
    project.jobs.update(status=Job.Status.RUNNING, claim="0" * 32)
    run = runner.Run(job := project.jobs.get())
    run("predict", 0, 2)
    services.cancel(job)
    with pytest.raises(runner.Stopped):
        run("predict", 2, 2)
    assert not run.end(Job.Status.SUCCEEDED)


def test_an_unexpected_error_fails_the_job_and_only_the_log_names_it(
    project, item, admin, monkeypatch, caplog
):
    save(admin, item, submit=True)
    run_jobs()
    monkeypatch.setattr("inference.discourse.spans.training.train", lambda *_, **__: 1 / 0)
    job = finish(admin, admin.post(f"/api/projects/{project.pk}/trainings/"))
    assert job["status"] == "failed"
    assert job["error"]["en"] == "An unexpected error occurred. The worker's log has the details."
    assert "ZeroDivisionError" in caplog.text


def test_an_annotator_sees_only_pre_annotation(project, admin, annotator):
    finish(admin, upload(admin, project, {"a.txt": PLAIN}))
    jobs = annotator.get(f"/api/projects/{project.pk}/jobs/").json()["results"]
    assert [job["kind"] for job in jobs] == ["predict"]
