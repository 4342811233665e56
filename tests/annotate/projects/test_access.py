import re

import pytest
from django.db import transaction
from rest_framework.test import APIClient

from annotate.audit.models import Finding
from annotate.corpus.uploads import store_upload
from annotate.projects.members import invite
from annotate.search.models import Example, Sweep
from annotate.server.urls import api_routes
from annotate.talk.threads import begin
from tests.support.api import approve, release
from tests.support.routes import LOGGED_IN, OPEN, ROUTES, SUPERUSER, calls

pytestmark = pytest.mark.django_db


def test_no_route_is_left_out_of_these_tables():
    served = {
        (
            method.upper(),
            re.sub(r"<str:(\w+)>", r"\1", str(pattern.pattern)[:-1].replace("<int:pk>", "#")),
        )
        for pattern in api_routes()
        for method in ("get", "post", "put", "patch", "delete")
        if hasattr(pattern.callback.cls, method)
    }
    listed = " ".join([*ROUTES.values(), LOGGED_IN, SUPERUSER, OPEN]).replace(
        "tables/work", "tables/name"
    )
    assert set(calls(listed)) == served


@pytest.mark.parametrize("role", ["anonymous", "outsider", *ROUTES])
def test_each_route_admits_only_whom_it_should(role, request, project, disputed, admin, colleague):
    approve(admin, disputed)
    release(admin, project, "mcdtb")
    invite(project, role="annotator", by=admin.user)
    client = APIClient() if role == "anonymous" else request.getfixturevalue(role)
    case = {"project": project, "item": disputed, "start": 0, "end": 1}
    rows = {
        "threads": begin(disputed, request.getfixturevalue("annotator").user, text="请看。"),
        "relabellings": Sweep.objects.create(project=project, author=admin.user),
        "examples": Example.objects.create(**case),
        "findings": Finding.objects.create(scheme_version=0, doubt=1, reasons={}, **case),
        "projects": project,
        "items": disputed,
        "revisions": project.items.get().final,
        "members": project.members.get(user=colleague.user),
        "invitations": project.invitations.get(),
        "uploads": store_upload(project, []),
        "models": project.model_versions.get(),
        "releases": project.releases.get(),
        "batches": project.batches.first() or project.batches.create(),
        "jobs": project.releases.get().job,
    }
    for rank, routes in enumerate(ROUTES.values()):
        for method, route in calls(routes):
            path = route.replace("#", str(rows[route.partition("/")[0]].pk))
            with transaction.atomic():
                status = client.generic(method, f"/api/{path}/").status_code
                transaction.set_rollback(True)
            if role not in ROUTES:
                assert status == (401 if role == "anonymous" else 404), (method, route)
            elif list(ROUTES).index(role) < rank:
                assert status == 403, (method, route)
            else:
                assert status in ((200,) if method == "GET" else (200, 201, 202, 204, 400, 409))


@pytest.mark.parametrize(("method", "route"), calls(f"{LOGGED_IN} {SUPERUSER}"))
def test_the_other_routes_need_a_login(method, route):
    assert APIClient().generic(method, f"/api/{route.replace('#', '1')}/").status_code == 401


def test_people_see_their_own_projects(annotator, outsider):
    [listed] = annotator.get("/api/projects/").json()
    assert (listed["name"], listed["is_admin"]) == ("虚构语料", False)
    assert outsider.get("/api/projects/").json() == []


def test_only_a_superuser_makes_projects_and_names_are_unique(join, admin):
    def make(client, name):
        return client.post("/api/projects/", {"name": name}, format="json")

    owner = join("owner", is_superuser=True)
    assert make(admin, "新项目").status_code == 403
    assert make(owner, "新项目").json()["is_admin"]
    assert "already a project" in make(owner, "新项目").json()["detail"]


def test_add_member_makes_a_person_who_can_log_in(wenmai, project):
    password = wenmai("add_member", project.name, "newcomer").removeprefix("Password: ").strip()
    client = APIClient()
    client.post("/api/session/", {"username": "newcomer", "password": password}, format="json")
    assert client.get(f"/api/projects/{project.pk}/").json()["is_admin"] is False
    assert wenmai("add_member", project.name, "newcomer", "--role", "admin") == ""
    assert client.get(f"/api/projects/{project.pk}/").json()["is_admin"] is True
