from datetime import timedelta

import pytest
from django.db.models import F
from rest_framework.test import APIClient

from annotate.accounts.models import LoginAttempt, User
from tests.support.api import post, save

pytestmark = pytest.mark.django_db


def log_in(client, password="fictional password", name="annotator"):
    body = {"username": name, "password": password}
    return client.post("/api/session/", body, format="json")


def test_logging_in_and_out(annotator):
    client = APIClient()
    assert log_in(client, "wrong").json()["detail"] == "The user name or password is wrong."
    assert client.get("/api/session/").json()["user"] is None
    assert log_in(client).json()["user"]["username"] == "annotator"
    client.delete("/api/session/")
    assert client.get("/api/projects/").status_code == 401


def test_a_name_logs_in_however_it_is_cased_and_its_spellings_share_one_limit(annotator, colleague):
    for name in ("Annotator", "ＡＮＮＯＴＡＴＯＲ"):
        assert log_in(APIClient(), name=name).json()["user"]["username"] == "annotator"
    for name in ("annotator", "nobodyatall"):
        spellings = [name[:at].upper() + name[at:] for at in range(11)]
        tries = [log_in(APIClient(), "wrong", one).status_code for one in spellings]
        assert tries == [400] * 10 + [429]
    # Such a pair could join before names were folded.
    User.objects.filter(pk=colleague.user.pk).update(username="Annotator", folded_name=None)
    assert log_in(APIClient(), name="Annotator").json()["user"]["id"] == colleague.user.pk


def test_a_write_needs_the_csrf_token(annotator, item):
    client = APIClient(enforce_csrf_checks=True)
    token = log_in(client).json()["csrf_token"]
    assert save(client, item).status_code == 403
    client.credentials(HTTP_X_CSRFTOKEN=token)
    assert save(client, item).status_code == 201


def test_guessing_is_limited_per_name_and_address_for_a_while(annotator):
    assert [log_in(APIClient(), "wrong").status_code for _ in range(11)] == [400] * 10 + [429]
    assert "Wait 15 minutes" in log_in(APIClient()).json()["detail"]
    assert log_in(APIClient(REMOTE_ADDR="127.0.0.2")).status_code == 200
    LoginAttempt.objects.update(created_at=F("created_at") - timedelta(minutes=15))
    assert log_in(APIClient()).status_code == 200


def test_guessing_many_names_is_limited_but_a_class_can_log_in(annotator):
    assert {log_in(APIClient()).status_code for _ in range(101)} == {200}
    guesses = [post(APIClient(), "session", username=f"n{n}", password="x") for n in range(101)]
    assert [guess.status_code for guess in guesses] == [400] * 100 + [429]


def test_a_new_password_ends_the_other_sessions(annotator):
    log_in(elsewhere := APIClient())

    def change(current="fictional password", password="另一个虚构的新密码"):
        return post(annotator, "password", current=current, password=password)

    assert change(current="wrong").json()["detail"] == "The current password is wrong."
    assert "too short" in change(password="短").json()["detail"]
    assert change().status_code == 204
    assert [c.get("/api/projects/").status_code for c in (annotator, elsewhere)] == [200, 401]
    assert log_in(elsewhere, "另一个虚构的新密码").status_code == 200


def test_a_token_acts_as_its_owner_until_it_is_revoked(annotator, colleague, item):
    secret = post(annotator, "tokens", name="脚本").json()["secret"]
    script = APIClient(enforce_csrf_checks=True, HTTP_AUTHORIZATION=f"Bearer {secret}")
    assert save(script, item).status_code == 201
    assert item.annotations.get().author == annotator.user
    assert post(script, "tokens", name="另一个").status_code == 401
    [token] = annotator.get("/api/tokens/").json()
    assert secret not in str([token, *annotator.user.tokens.values()])
    assert colleague.delete(f"/api/tokens/{token['id']}/").status_code == 404
    annotator.delete(f"/api/tokens/{token['id']}/")
    assert script.get("/api/projects/").status_code == 401
