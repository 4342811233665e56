import pytest
from rest_framework.test import APIClient

from annotate.config.urls import urlpatterns
from annotate.projects.uploads import store_upload

pytestmark = pytest.mark.django_db

# Each route that names a row: its method, the kind of row, and whether it is for admins alone.
ROUTES = {
    "api/projects/<int:pk>/": ("get", "project", False),
    "api/projects/<int:pk>/items/": ("get", "project", False),
    "api/projects/<int:pk>/jobs/": ("get", "project", False),
    "api/projects/<int:pk>/imports/": ("post", "project", True),
    "api/projects/<int:pk>/uploads/": ("post", "project", True),
    "api/uploads/<int:pk>/": ("delete", "upload", True),
    "api/uploads/<int:pk>/preview/": ("post", "upload", True),
    "api/uploads/<int:pk>/import/": ("post", "upload", True),
    "api/items/<int:pk>/paragraphs/": ("put", "item", True),
    "api/projects/<int:pk>/exports/": ("post", "project", True),
    "api/projects/<int:pk>/trainings/": ("post", "project", True),
    "api/projects/<int:pk>/models/": ("get", "project", True),
    "api/items/<int:pk>/": ("get", "item", False),
    "api/items/<int:pk>/revisions/": ("post", "item", False),
    "api/items/<int:pk>/reparse/": ("post", "item", False),
    "api/models/<int:pk>/activate/": ("post", "model", True),
    "api/jobs/<int:pk>/": ("get", "job", True),
    "api/jobs/<int:pk>/cancel/": ("post", "job", True),
    "api/jobs/<int:pk>/retry/": ("post", "job", True),
    "api/jobs/<int:pk>/download/": ("get", "job", True),
}


@pytest.mark.parametrize("route", [str(u.pattern) for u in urlpatterns if "<" in str(u.pattern)])
def test_each_route_admits_only_whom_it_should(route, project, item, admin, annotator, outsider):
    method, kind, admins_only = ROUTES[route]
    rows = {"model": project.model_versions.get(), "job": project.jobs.get()}
    row = (rows | {"project": project, "item": item, "upload": store_upload(project, [])})[kind]

    def status(client):
        return getattr(client, method)("/" + route.replace("<int:pk>", str(row.pk))).status_code

    assert (status(APIClient()), status(outsider)) == (401, 404)
    assert status(annotator) in ((403,) if admins_only else (200, 400))
    assert status(admin) in ((404,) if "download" in route else (200, 202, 204, 400, 409))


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
