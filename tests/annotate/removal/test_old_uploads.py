from datetime import timedelta

import pytest
from django.db.models import F

from annotate.corpus.models import Upload
from annotate.jobs.models import Job
from annotate.removal import files
from annotate.server.scheduling import tidy
from tests.support.api import finish, post, upload

pytestmark = pytest.mark.django_db


def test_uploads_are_kept_only_while_they_are_of_use(project, admin, monkeypatch, settings):
    monkeypatch.setattr(files, "SETTLES_IN", timedelta(0))
    finish(admin, upload(admin, project, {"done": "done"}))
    cancelled = upload(admin, project, {"cancelled": "cancelled"}).json()["id"]
    post(admin, f"jobs/{cancelled}/cancel")
    upload(admin, project, {"queued": "queued"})
    upload(admin, project, {"previewed": "previewed"}, to="uploads")

    def kept_after(days):
        Job.objects.update(finished_at=F("finished_at") - timedelta(days))
        Upload.objects.update(created_at=F("created_at") - timedelta(days))
        tidy()
        return {one.read_text() for one in settings.MEDIA_ROOT.glob("uploads/*/0")}

    assert kept_after(0) == {"done", "cancelled", "queued", "previewed"}
    assert kept_after(2) == {"cancelled", "queued"}
    assert kept_after(6) == {"queued"}
    assert "no longer kept" in post(admin, f"jobs/{cancelled}/retry").json()["detail"]
