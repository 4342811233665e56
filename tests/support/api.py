"""Steps that many API tests take."""

import io
import threading
import uuid
import zipfile
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from rest_framework.test import APIClient

from annotate.jobs.models import Job
from annotate.jobs.runner import run_job
from tests.support.files import as_upload
from tests.support.texts import LABELS


def save(client, item, base=0, labels=LABELS, **fields):
    body = {"base": base, "labels": labels, "request_id": str(uuid.uuid4()), **fields}
    return client.post(f"/api/items/{item.pk}/revisions/", body, format="json")


def work(client, item):
    return client.get(f"/api/items/{item.pk}/").json()


def post(client, path, **body):
    return client.post(f"/api/{path}/", body, format="json")


def take(client, project, **body):
    return post(client, f"projects/{project.pk}/next", **body).json()["item"]


def review(client, item):
    return client.get(f"/api/items/{item.pk}/review/").json()


def approve(client, item, labels=LABELS, opened=None):
    opened = opened or review(client, item)
    body = {"base": opened["revision"], "basis": opened["basis"], "request_id": str(uuid.uuid4())}
    return post(client, f"items/{item.pk}/review", labels=labels, submit=True, **body)


def send_back(client, item, to, text="请再看第二段。", opened=None):
    basis = {"basis": opened["basis"]} if opened else {}
    return post(client, f"items/{item.pk}/send-back", to=[to.user.pk], text=text, **basis)


def bulk(client, project, action, filter=None, **body):
    body |= {"action": action, "filter": filter or {}}
    return post(client, f"projects/{project.pk}/bulk", **body).json()


def release(client, project, format, **body):
    """The files of a new release, by path."""
    job = finish(client, post(client, f"projects/{project.pk}/exports", format=format, **body))
    download = client.get(f"/api/jobs/{job['id']}/download/").getvalue()
    archive = zipfile.ZipFile(io.BytesIO(download))
    return {name: archive.read(name) for name in archive.namelist()}


def at_once(users, act):
    """What `act` gives for each user's client, when all of them call it at the same moment."""
    together = threading.Barrier(len(users))

    def tab(user):
        client = APIClient()
        client.force_authenticate(user)
        together.wait()
        try:
            return act(client)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(users)) as pool:
        return list(pool.map(tab, users))


def upload(client, project, files, to="imports", **fields):
    uploads = [as_upload(name, data) for name, data in files.items()]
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
