import pytest
from django.core.management import CommandError

from annotate.projects.services import create_project
from tests.support.api import save, upload
from tests.support.texts import PLAIN

pytestmark = pytest.mark.django_db


@pytest.fixture
def change(project, admin):
    return lambda **body: admin.patch(f"/api/projects/{project.pk}/", body, format="json")


def test_a_project_is_renamed_and_the_log_says_by_whom(project, admin, change):
    create_project("别的项目", kind="articles")
    assert "already a project" in change(name="别的项目").json()["detail"]
    assert "1 to 100" in change(name="长" * 101).json()["detail"]
    assert change(name="新名").json()["name"] == "新名"
    change(name="新名")
    [event] = admin.get(f"/api/projects/{project.pk}/log/").json()["results"]
    assert (event["user"], event["message"]["zh"]) == ("admin", "将项目“虚构语料”更名为“新名”。")


def test_an_archived_project_is_read_and_not_changed(project, item, admin, annotator, change):
    change(is_archived=True)
    assert annotator.get(f"/api/items/{item.pk}/").status_code == 200
    refused = (
        save(annotator, item),
        upload(admin, project, {"a.txt": PLAIN}),
        change(order="random"),
    )
    assert [answer.status_code for answer in refused] == [409] * 3
    assert all("archived" in answer.json()["detail"] for answer in refused)
    change(is_archived=False)
    assert save(annotator, item).status_code == 201


def test_an_emptied_number_is_refused(change):
    assert list(change(double_percent="").json()["fields"]) == ["double_percent"]


def test_the_command_line_changes_the_same_settings(project, wenmai):
    flags = "--name", "新名", "--overlap", 3, "--assigned-only", "--openers", "经查", "--archived"
    wenmai("configure_project", project.name, *flags)
    project.refresh_from_db()
    assert (project.overlap, project.assigned_only, project.openers) == (3, True, ["经查"])
    assert "command line\tArchived the project." in wenmai("log", "新名")
    with pytest.raises(CommandError, match=r"--overlap: .* 5"):
        wenmai("configure_project", "新名", "--overlap", 6)


def test_only_a_superuser_reads_the_logs_of_deleted_projects(admin, join):
    assert admin.get("/api/log/").status_code == 403
    assert join("owner", is_superuser=True).get("/api/log/").json()["results"] == []
