import pytest

from annotate.corpus.models import Item
from annotate.projects.services import configure
from annotate.work.item_actions import unassign
from annotate.work.selectors import SENT_BACK
from tests.support.api import (
    approve,
    finish,
    post,
    review,
    run_jobs,
    save,
    send_back,
    take,
    upload,
    work,
)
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
def test_nobody_decides_past_a_change_that_they_have_not_seen(
    disputed, reviewer, admin, annotator, meanwhile
):
    opened = review(reviewer, disputed)
    if meanwhile == "answer":
        save(annotator, disputed, base=1, labels=MERGED, submit=True)
    else:
        approve(admin, disputed, MERGED)
    before = standing(disputed)
    for refused in (
        approve(reviewer, disputed, opened=opened),
        send_back(reviewer, disputed, annotator, opened=opened),
        send_back(reviewer, disputed, annotator),  # names no state, so the record speaks for it
    ):
        assert refused.status_code == 409
        assert ("admin has approved" in refused.json()["detail"]) == (meanwhile == "review")
    assert standing(disputed) == before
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


@pytest.mark.parametrize("how", ["had left", "leaves", "skips", "is unassigned"])
def test_work_that_its_author_will_not_redo_stands_until_another_does(
    project, item, admin, annotator, colleague, how
):
    member = f"/api/members/{project.members.get(user=annotator.user).pk}/"
    save(annotator, item, submit=True)
    approve(admin, item, MERGED)
    if how == "had left":
        admin.delete(member)
    assert send_back(admin, item, annotator).status_code == 204
    if how == "leaves":
        admin.delete(member)
    elif how == "skips":
        post(annotator, f"items/{item.pk}/skip")
    elif how == "is unassigned":
        unassign(project.items.all())
    assert standing(item) == ("finished", "review", MERGED)
    assert project.items.filter(SENT_BACK).exists()

    assert [take(admin, project), take(colleague, project)] == [None, item.pk]
    opened = work(colleague, item)
    assert (opened["lock"], opened["labels"]) == (None, LABELS)
    assert [note["text"] for note in opened["notes"]] == ["请再看第二段。"]
    save(colleague, item, labels=RIVAL, submit=True)
    assert (standing(item), item.slots) == (("finished", "single", RIVAL), 1)
    assert not project.items.filter(SENT_BACK).exists()
    assert not item.notes.filter(is_open=True).exists()


def test_an_approval_after_another_reviewers_send_back_is_refused(
    disputed, reviewer, admin, annotator
):
    opened = review(reviewer, disputed)
    send_back(admin, disputed, annotator)
    assert "sent back" in approve(reviewer, disputed, opened=opened).json()["detail"]
    post(annotator, f"items/{disputed.pk}/skip")  # the same answers stand again
    assert approve(reviewer, disputed, opened=opened).status_code == 409
    assert approve(reviewer, disputed).status_code == 201
    assert not Item.objects.filter(SENT_BACK).exists()


def test_a_reviewer_parses_again_even_on_a_blind_item(project, item, annotator, reviewer):
    configure(project, blind_percent=100)
    run_jobs()
    save(annotator, item, submit=True)
    prediction = review(reviewer, item)["prediction"]["id"]
    asked = [
        post(c, f"items/{item.pk}/reparse", prediction=prediction) for c in (reviewer, annotator)
    ]
    assert [answer.status_code for answer in asked] == [200, 400]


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
