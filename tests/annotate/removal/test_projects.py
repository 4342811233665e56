import pytest
from django.apps import apps
from django.core.management import CommandError
from django.db import connection

from annotate.projects.models import Project
from annotate.projects.services import create_project
from annotate.removal import files, free_space
from annotate.work import stepwise
from tests.support.api import finish, post, run_jobs, save
from tests.support.team import work_as_a_team

pytestmark = pytest.mark.django_db(transaction=True)  # as VACUUM needs

LASTING = {"Event", "User", "Token"}


def test_deleted_projects_leave_their_logs_and_the_accounts(wenmai, monkeypatch):
    monkeypatch.setattr(stepwise, "AT_ONCE", 2)
    work_as_a_team()
    other = create_project("另一个", kind="articles")
    for name in ("虚构文章", "虚构文书"):
        wenmai("delete_project", name, "--confirm", name)
    kept = {path.rpartition("/")[0] for path in files.under("models")}
    assert kept == {other.model_versions.get().folder}
    wenmai("delete_project", "另一个", "--confirm", "另一个")

    connection.check_constraints()
    ours = [model for model in apps.get_models() if model.__module__.startswith("annotate.")]
    assert {model.__name__ for model in ours if model.objects.exists()} == LASTING
    assert [path for name in ("models", "releases", "uploads") for path in files.under(name)] == []
    assert "Deleted the project “虚构文章”. Texts: 5." in wenmai("log")


def test_a_project_takes_no_work_once_its_deletion_is_confirmed(project, item, admin, annotator):
    path = f"projects/{project.pk}/deletion"
    assert post(admin, path, confirm="虚构").status_code == 400
    first, second = (post(admin, path, confirm=project.name).json()["id"] for _ in range(2))
    assert first == second
    assert save(annotator, item).status_code == 409
    run_jobs()
    assert admin.get(f"/api/projects/{project.pk}/").status_code == 404


def test_its_admin_sees_a_deletion_that_fails_at_its_end(project, item, admin, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(free_space, "rewrite_database", None)
        job = finish(admin, post(admin, f"projects/{project.pk}/deletion", confirm=project.name))
    assert job["status"] == "failed"
    for page in ("", "scheme/", "items/"):
        assert admin.get(f"/api/projects/{project.pk}/{page}").status_code == 200
    post(admin, f"jobs/{job['id']}/retry")
    run_jobs()
    assert not Project.objects.exists()


def test_running_the_command_again_finishes_a_deletion(project, item, wenmai, monkeypatch):
    def fail(paths):
        raise OSError("fictional fault")

    command = "delete_project", project.name, "--confirm", project.name
    with monkeypatch.context() as patch:
        patch.setattr(files, "delete", fail)
        with pytest.raises(CommandError):
            wenmai(*command)
    wenmai(*command)
    assert not Project.objects.exists()
    assert wenmai("log").count("Texts: 1.") == 1
