import pytest

from annotate.projects.services import configure
from tests.support.api import approve, finish, post, review, save, send_back, take, upload, work
from tests.support.texts import LABELS, RIVAL, XML

pytestmark = pytest.mark.django_db

MERGED = LABELS | {"nodes": [RIVAL["nodes"][0], *LABELS["nodes"][1:]]}


def standing(item):
    item.refresh_from_db()
    return item.status, item.settled_by, item.final and item.final.labels


def test_identical_answers_need_no_review_and_can_be_reopened(project, item, annotator, colleague):
    configure(project, double_percent=100)
    save(annotator, item, submit=True)
    assert standing(item) == ("started", "", None)
    save(colleague, item, labels=LABELS | {"pins": [{"span": [1, 3]}]}, submit=True)
    assert standing(item) == ("finished", "agreement", LABELS)
    save(colleague, item, base=1, labels=LABELS | {"lead": "另一种导语。"}, submit=True)
    assert standing(item) == ("disputed", "", None)


def test_an_approval_is_final_and_locks_the_answers(project, disputed, reviewer, annotator):
    assert post(annotator, f"projects/{project.pk}/next", review=True).status_code == 403
    assert take(reviewer, project, review=True) == disputed.pk
    opened = review(reviewer, disputed)
    assert [answer["labels"] for answer in opened["answers"]] == [LABELS, RIVAL]
    draft = {"base": 0, "request_id": "1", "basis": opened["basis"], "labels": MERGED}
    post(reviewer, f"items/{disputed.pk}/review", **draft)
    assert (review(reviewer, disputed)["labels"], standing(disputed)[0]) == (MERGED, "disputed")
    approve(reviewer, disputed, MERGED)
    assert standing(disputed) == ("finished", "review", MERGED)
    assert take(reviewer, project, review=True) is None
    assert save(annotator, disputed, base=1).status_code == 409
    opened = work(annotator, disputed)
    assert (opened["lock"], opened["labels"]) == ("reviewed", MERGED)


@pytest.mark.parametrize("meanwhile", ["answer", "review"])
def test_nobody_approves_past_a_change_that_they_have_not_seen(
    disputed, reviewer, admin, annotator, meanwhile
):
    opened = review(reviewer, disputed)
    if meanwhile == "answer":
        save(annotator, disputed, base=1, labels=MERGED, submit=True)
    else:
        approve(admin, disputed, MERGED)
    assert "Reload" in approve(reviewer, disputed, opened=opened).json()["detail"]
    assert review(reviewer, disputed)["labels"] == MERGED
    approve(reviewer, disputed, RIVAL)
    assert standing(disputed) == ("finished", "review", RIVAL)


def test_work_that_is_sent_back_comes_first_with_its_comment(
    project, disputed, add_items, admin, reviewer, annotator, colleague
):
    add_items(1)
    take(colleague, project)
    approve(reviewer, disputed)
    assert send_back(reviewer, disputed, admin).status_code == 400
    send_back(reviewer, disputed, colleague)
    assert standing(disputed) == ("started", "", None)
    assert take(colleague, project) == disputed.pk
    opened = work(colleague, disputed)
    assert (opened["labels"], opened["notes"][0]["text"]) == (RIVAL, "请再看第二段。")
    assert work(annotator, disputed)["notes"] == []
    save(colleague, disputed, base=1, submit=True)
    assert standing(disputed) == ("disputed", "", None)  # the same now, but not independently
    assert work(colleague, disputed)["notes"] == []


def test_work_sent_back_to_one_who_has_left_goes_to_the_queue(project, disputed, admin, colleague):
    project.members.filter(user=colleague.user).delete()
    send_back(admin, disputed, colleague)
    assert take(admin, project) == disputed.pk


def test_imported_labels_stand_until_they_are_corrected(project, admin, annotator):
    configure(project, double_percent=100)
    finish(admin, upload(admin, project, {"a.xml": XML}, gold=True))
    item = project.items.get()
    save(annotator, item, labels=RIVAL)
    assert standing(item)[:2] == ("finished", "import")
    save(annotator, item, base=1, labels=RIVAL, submit=True)
    assert standing(item) == ("finished", "single", RIVAL)


def test_history_names_authors_and_gives_each_revision_back(disputed, reviewer, annotator):
    save(annotator, disputed, base=1, labels=MERGED)
    approve(reviewer, disputed, RIVAL)

    def history(client):
        rows = client.get(f"/api/items/{disputed.pk}/revisions/").json()["results"]
        assert all(row["created_at"] for row in rows)
        found = [client.get(f"/api/revisions/{row['id']}/").json()["labels"] for row in rows]
        return [(r["author"], r["submitted"], one) for r, one in zip(rows, found, strict=True)]

    own = [("annotator", False, MERGED), ("annotator", True, LABELS)]
    assert history(annotator) == [("reviewer", True, RIVAL), *own]
    assert [author for author, *_ in history(reviewer)] == [
        "reviewer",
        "annotator",
        "colleague",
        "annotator",
    ]
