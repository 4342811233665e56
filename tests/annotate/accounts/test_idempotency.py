import pytest
from rest_framework.test import APIClient

from annotate.accounts.models import Receipt
from annotate.accounts.services import create_token
from tests.support.api import at_once, save


def send(client, path, key="click", **body):
    return client.post(f"/api/{path}/", body, format="json", headers={"Idempotency-Key": key})


@pytest.fixture
def finished(item, annotator):
    save(annotator, item, submit=True)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("path", "body"), [("exports", {"format": "mcdtb"}), ("trainings", {})])
def test_a_double_click_makes_one_job(project, finished, admin, path, body):
    token = create_token(admin.user, name="脚本")

    def click(_):
        client = APIClient(headers={"Authorization": f"Bearer {token}"})
        return send(client, f"projects/{project.pk}/{path}", **body)

    answers = at_once([admin.user] * 3, click)
    assert [answer.status_code for answer in answers] == [202] * 3
    assert {answer.json()["id"] for answer in answers} == {
        project.jobs.exclude(kind="predict").get().pk
    }


@pytest.mark.django_db
def test_a_key_is_one_person_s_and_a_refusal_does_not_use_it_up(project, finished, admin, join):
    path = f"projects/{project.pk}/exports"
    assert send(admin, path, format="none").status_code == 400
    first = send(admin, path, format="mcdtb").json()["id"]
    assert send(admin, path, format="mcdtb").json()["id"] == first
    assert send(admin, path, key="another", format="mcdtb").json()["id"] != first
    assert send(join("stranger"), path, format="mcdtb").status_code == 404


@pytest.mark.django_db
def test_a_secret_is_made_once_and_never_stored(admin):
    secret = send(admin, "tokens", name="脚本").json()["secret"]
    assert send(admin, "tokens", name="脚本").status_code == 409
    assert admin.user.tokens.count() == 1
    assert secret not in Receipt.objects.get().body
