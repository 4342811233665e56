import pytest

from annotate.work.models import Revision
from tests.support.api import approve, review, save, upload

pytestmark = pytest.mark.django_db


def test_the_schema_and_the_health_check_are_open_to_all(client):
    assert client.get("/healthz").json() == {"status": "ok"}
    schema = client.get("/api/schema/", {"format": "json"}).json()
    assert "/api/items/{id}/revisions/" in schema["paths"]


def test_the_migrations_match_the_models(wenmai):
    assert "No changes" in wenmai("makemigrations", "--check", "--dry-run")


def test_an_error_about_a_field_names_it(item, annotator):
    body = save(annotator, item, base=-1).json()
    assert body["detail"].startswith("base: ")
    assert list(body["fields"]) == ["base"]


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ("{", 400, "JSON parse error"),
        ("[]", 400, "Expected a dictionary"),
        ("[" * 100_000, 400, "nested too deeply"),
        ('{"labels": ' + "[" * 500 + "]" * 500 + "}", 400, "nested too deeply"),
        (" " * 3_000_000, 413, "over 2 MB"),
    ],
    ids=["cut", "list", "too deep to read", "too deep to walk", "large"],
)
def test_a_bad_body_gets_a_reason(item, annotator, body, status, reason):
    url = f"/api/items/{item.pk}/revisions/"
    response = annotator.post(url, body, content_type="application/json")
    assert response.status_code == status
    assert reason in response.json()["detail"]


@pytest.mark.parametrize("error", [RecursionError, KeyError])
@pytest.mark.parametrize("is_review", [False, True])
def test_a_save_whose_answer_fails_is_the_servers_fault_and_is_not_kept(
    error, is_review, item, admin, annotator, monkeypatch
):
    def fail(*_):
        raise error

    if is_review:
        save(annotator, item, submit=True)
    opened, before = review(admin, item), Revision.objects.count()
    admin.raise_request_exception = False
    monkeypatch.setattr(type(item.project.get_kind()), "suggest", fail)
    response = approve(admin, item, opened=opened) if is_review else save(admin, item, submit=True)
    assert (response.status_code, Revision.objects.count()) == (500, before)
    assert "server's log" in response.json()["detail"]


def test_too_many_files_are_told_to_use_a_zip(project, admin):
    response = upload(admin, project, {f"{number}.txt": "甲" for number in range(801)})
    assert "in a zip" in response.json()["detail"]
