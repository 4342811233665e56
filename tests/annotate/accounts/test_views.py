import pytest
from rest_framework.test import APIClient

from tests.support.api import save

pytestmark = pytest.mark.django_db


def log_in(client, password="fictional password"):
    body = {"username": "annotator", "password": password}
    return client.post("/api/session/", body, format="json")


def test_logging_in_and_out(annotator):
    client = APIClient()
    assert log_in(client, "wrong").json()["detail"] == "The user name or password is wrong."
    assert client.get("/api/session/").json()["user"] is None
    assert log_in(client).json()["user"]["username"] == "annotator"
    client.delete("/api/session/")
    assert client.get("/api/projects/").status_code == 401


def test_a_write_needs_the_csrf_token(annotator, item):
    client = APIClient(enforce_csrf_checks=True)
    token = log_in(client).json()["csrf_token"]
    assert save(client, item).status_code == 403
    client.credentials(HTTP_X_CSRFTOKEN=token)
    assert save(client, item).status_code == 201


def test_guessing_is_limited_to_thirty_a_minute():
    assert [log_in(APIClient()).status_code for _ in range(31)] == [400] * 30 + [429]
