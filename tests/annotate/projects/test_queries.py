import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotate.jobs.models import Job, Worker
from annotate.projects.members import invite
from annotate.projects.services import configure, create_project
from tests.support.api import finish, post, release, run_jobs, save
from tests.support.routes import LOGGED_IN, ROUTES, SUPERUSER, calls
from tests.support.texts import RIVAL

pytestmark = pytest.mark.django_db


def test_no_page_makes_more_queries_as_a_project_grows(project, add_items, join):
    owner = join("owner", is_superuser=True)
    configure(project, double_percent=100)

    def grow(round):
        """More of every kind of row, on more people, and on the first item too."""
        first, *_, agreed, disputed, _ = add_items(5 * round)
        run_jobs()
        pair = [join(f"{name}{round}", "annotator") for name in "甲乙"]
        for person, labels in zip(pair, ({}, {"labels": RIVAL}), strict=True):
            for item in (first, agreed):
                save(person, item)
                save(person, item, base=1, submit=True, prediction=item.predictions.get().pk)
            save(person, disputed, submit=True, **labels)
            post(person, f"items/{first.pk}/flags", text="请看。")
        finish(owner, post(owner, f"projects/{project.pk}/trainings"))
        release(owner, project, "mcdtb")
        invite(project, role="annotator", by=owner.user)
        other = create_project(f"项目{round}", kind="articles")
        for status in (Job.Status.FAILED, Job.Status.RUNNING):
            other.jobs.create(kind="predict", status=status, worker=str(round))
        Worker.objects.create(name=round, queues=["predict"], heartbeat_at=other.created_at)

    def count_queries():
        item = project.items.earliest("pk")
        rows = {
            "projects": project,
            "items": item,
            "revisions": item.final,
            "models": project.model_versions.get(number=2),
            "jobs": project.releases.earliest("pk").job,
        }
        counts = {}
        for method, route in calls(" ".join([*ROUTES.values(), LOGGED_IN, SUPERUSER])):
            if method == "GET":
                path = route.replace("#", str(rows.get(route.partition("/")[0], project).pk))
                owner.get(f"/api/{path}/")  # a first look records what it shows
                with CaptureQueriesContext(connection) as queries:
                    assert owner.get(f"/api/{path}/").status_code == 200
                counts[route] = len(queries)
        return counts

    grow(1)
    small = count_queries()
    grow(2)
    grow(3)
    assert count_queries() == small
