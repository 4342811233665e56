import pytest
from django.core.management import CommandError
from rest_framework.test import APIClient

from annotate.accounts.services import create_token, reset_secret
from annotate.projects.members import invite
from tests.support.api import post, save, send_back, take

pytestmark = pytest.mark.django_db


@pytest.fixture
def operator(join):
    return join("operator", is_superuser=True)


def with_token(user):
    return APIClient(headers={"Authorization": f"Bearer {create_token(user, name='脚本')}"})


def log_in(name, password):
    return post(APIClient(), "session", username=name, password=password).status_code


def test_closing_ends_every_way_in_and_keeps_the_work(
    project, add_items, operator, admin, annotator
):
    done, held = add_items(2)
    save(admin, done, submit=True)
    assert take(admin, project) == held.pk
    script, link = with_token(admin.user), reset_secret(admin.user)
    invitation = invite(project, role="admin", by=admin.user)
    listed = operator.get("/api/accounts/").json()[0]
    assert (listed["username"], listed["is_open"], listed["tokens"]) == ("admin", True, 1)
    assert listed["roles"] == [{"project": "虚构语料", "role": "admin"}]

    for _ in range(2):
        assert post(operator, f"accounts/{admin.user.pk}/close").status_code == 204
    assert operator.get("/api/accounts/").json()[-1]["is_open"] is False
    assert project.events.filter(action="close").count() == 1
    assert project.items.get(pk=done.pk).final.annotation.author == admin.user
    assert take(annotator, project) == held.pk
    [row] = operator.get(f"/api/projects/{project.pk}/statements/?person={admin.user.pk}").json()
    assert row["texts"] == 1
    assert script.get("/api/projects/").status_code == 401

    # Reopening brings none of them back.
    secret = post(operator, f"accounts/{admin.user.pk}/reopen").json()["secret"]
    assert [client.get("/api/projects/").status_code for client in (admin, script)] == [401, 401]
    assert log_in("admin", "fictional password") == 400
    for path in (f"reset/{link}", f"join/{invitation}"):
        assert APIClient().get(f"/api/{path}/").status_code == 400
    assert (
        post(back := APIClient(), f"reset/{secret}", password="另一个虚构的密码").status_code == 200
    )
    assert back.get("/api/projects/").json() == []


def test_work_that_was_sent_back_to_a_closed_superuser_counts_again(
    project, item, operator, reviewer, join
):
    save(other := join("other", is_superuser=True), item, submit=True)
    send_back(reviewer, item, other)
    post(operator, f"accounts/{other.user.pk}/close")
    assert other.get("/api/projects/").status_code == 401
    assert project.items.get().status == "finished"
    assert not item.assignments.filter(user=other.user).exists()


def test_only_a_superuser_does_it_and_one_always_stays(operator, admin, join, wenmai):
    assert admin.get("/api/accounts/").status_code == 403
    for action in ("close", "reopen"):
        assert post(admin, f"accounts/{operator.user.pk}/{action}").status_code == 403
    assert post(operator, f"accounts/{admin.user.pk}/reopen").status_code == 409
    with pytest.raises(CommandError, match="only superuser"):
        wenmai("accounts", "--close", "operator")
    join("other", is_superuser=True)
    assert "your own" in post(operator, f"accounts/{operator.user.pk}/close").json()["detail"]


def test_the_command_lists_closes_and_reopens(project, annotator, wenmai):
    name, state, _, tokens, roles = wenmai("accounts").strip().split("\t")
    assert (name, state, tokens, roles) == ("annotator", "open", "0", "annotator in 虚构语料")
    wenmai("accounts", "--close", "Annotator")
    assert wenmai("accounts").split("\t")[1] == "closed"
    with pytest.raises(CommandError, match="--reopen annotator"):
        wenmai("add_member", project.name, "annotator")
    link = wenmai("accounts", "--reopen", "annotator").strip()
    assert APIClient().get(f"/api{link}/").json()["username"] == "annotator"
    with pytest.raises(CommandError, match="nobody named 某人"):
        wenmai("accounts", "--close", "某人")
