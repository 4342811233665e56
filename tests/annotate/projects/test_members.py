import pytest
from django.core.management import CommandError
from django.utils import timezone
from rest_framework.test import APIClient

from annotate.accounts.models import User
from annotate.projects.services import create_project
from tests.support.api import post, review, save, take
from tests.support.texts import LABELS

pytestmark = pytest.mark.django_db

ACCOUNT = {"username": "新人", "password": "一个足够长的虚构密码"}


@pytest.fixture
def link(admin, project):
    secret = post(admin, f"projects/{project.pk}/invitations", role="reviewer").json()["secret"]
    return f"join/{secret}"


@pytest.fixture
def member(project):
    return lambda client: f"members/{project.members.get(user=client.user).pk}"


def test_a_link_lets_one_new_person_in(project, link):
    newcomer = APIClient()
    assert newcomer.get(f"/api/{link}/").json()["project_name"] == project.name
    assert post(newcomer, link).status_code == 401
    assert post(newcomer, link, account=ACCOUNT).json()["user"]["username"] == "新人"
    assert newcomer.get(f"/api/projects/{project.pk}/").json()["role"] == "reviewer"
    assert "has been used" in post(APIClient(), link, account=ACCOUNT).json()["detail"]


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"username": "admin"}, "taken"),
        ({"username": "Admin"}, "taken"),
        ({"username": "ａｄｍｉｎ"}, "taken"),
        ({"username": "a b"}, "valid"),
        ({"password": "短"}, "short"),
    ],
)
def test_a_refused_account_leaves_the_link_good(link, outsider, fault, reason):
    assert reason in post(APIClient(), link, account=ACCOUNT | fault).json()["detail"]
    assert User.objects.count() == 2
    assert post(outsider, link).status_code == 200
    assert len(outsider.get("/api/projects/").json()) == 1


def test_a_member_does_not_use_a_link_up(link, admin, project):
    assert post(admin, link).status_code == 409
    assert (project.members.get().role, project.invitations.count()) == ("admin", 1)


@pytest.mark.parametrize("end", ["expired", "withdrawn", "demoted"])
def test_a_link_ends(link, admin, project, outsider, member, join, end):
    if end == "expired":
        project.invitations.update(expires_at=timezone.now())
    elif end == "withdrawn":
        admin.delete(f"/api/invitations/{project.invitations.get().pk}/")
    else:
        admin.put(f"/api/{member(admin)}/", {"role": "annotator"}, format="json")
    assert post(outsider, link).status_code == 400
    assert join("lead", "admin").get(f"/api/projects/{project.pk}/invitations/").json() == []


def test_removing_a_person_keeps_their_work_and_frees_the_rest(
    project, add_items, admin, annotator, colleague, member
):
    done, begun = add_items(2)
    save(annotator, done, submit=True)
    save(annotator, begun)
    admin.delete(f"/api/{member(annotator)}/")
    assert annotator.get(f"/api/items/{done.pk}/").status_code == 404
    [answer] = review(admin, done)["answers"]
    assert (answer["username"], answer["labels"]) == ("annotator", LABELS)
    assert (take(colleague, project), begun.annotations.count()) == (begun.pk, 1)


def test_a_reset_link_works_once_and_ends_sessions_and_tokens(admin, annotator, member):
    post(annotator, "tokens", name="脚本")
    link = "reset/" + post(admin, f"{member(annotator)}/reset").json()["secret"]
    browser = APIClient()
    assert post(browser, link + "0", password=ACCOUNT["password"]).status_code == 400
    assert browser.get(f"/api/{link}/").json()["username"] == "annotator"
    post(browser, link, password=ACCOUNT["password"])
    assert [c.get("/api/tokens/").status_code for c in (browser, annotator)] == [200, 401]
    assert not annotator.user.tokens.exists()
    assert post(APIClient(), link, password=ACCOUNT["password"]).status_code == 400


def test_a_reset_gives_an_admin_no_new_rights(admin, annotator, join, member):
    owner = join("owner", "annotator", is_superuser=True)
    create_project("别的项目", kind="articles").members.create(user=annotator.user, role="admin")
    assert [post(admin, f"{member(c)}/reset").status_code for c in (owner, annotator)] == [403] * 2
    assert post(owner, f"{member(annotator)}/reset").status_code == 201


def test_the_command_line_makes_no_second_person_of_one_name(wenmai, project, admin):
    with pytest.raises(CommandError, match="already a person named admin"):
        wenmai("add_member", project.name, "Admin")
