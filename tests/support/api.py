"""Steps that many API tests take."""

import uuid

from django.core.files.uploadedfile import SimpleUploadedFile

from annotate.jobs.models import Job
from annotate.jobs.runner import run_job
from tests.support.files import as_bytes
from tests.support.texts import LABELS


def save(client, item, base=0, labels=LABELS, **fields):
    body = {"base": base, "labels": labels, "request_id": str(uuid.uuid4()), **fields}
    return client.post(f"/api/items/{item.pk}/revisions/", body, format="json")


def work(client, item):
    return client.get(f"/api/items/{item.pk}/").json()


def upload(client, project, files, to="imports", **fields):
    uploads = [SimpleUploadedFile(name, as_bytes(data)) for name, data in files.items()]
    return client.post(f"/api/projects/{project.pk}/{to}/", {"files": uploads, **fields})


def run_jobs():
    """Do a worker's work in this process, so that a test decides when it happens."""
    while job := Job.objects.filter(status=Job.Status.QUEUED).order_by("pk").first():
        run_job(job.pk, worker="test")


def finish(client, response):
    """The job that `response` started, once it has ended."""
    assert response.status_code == 202, response.json()
    run_jobs()
    return client.get(f"/api/jobs/{response.json()['id']}/").json()
